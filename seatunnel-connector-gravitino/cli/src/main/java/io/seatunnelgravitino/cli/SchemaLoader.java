package io.seatunnelgravitino.cli;

import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.iceberg.IdentifierFields;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.types.Type;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Gets a schema from Gravitino or from a file. */
final class SchemaLoader {
  private static final Pattern FILE_NAME =
      Pattern.compile(
          "(?is)-|[^`]*[/\\\\][^`]*|.*\\.(json|jsonl|ndjson|gz|orc|arrows?|feather|sql|ddl|conf|hocon)");

  @Option(
      names = "--gravitino-only",
      description = {
        "Do not ask PostgreSQL or MySQL itself. Gravitino alone",
        "misreports some of their types, keys and defaults."
      })
  private boolean gravitinoOnly;

  /** The operand is a file if there is one of that name, or if it looks like one. */
  SchemaDocument load(Session session, String operand, @Nullable Format format, Report report)
      throws IOException {
    if (FILE_NAME.matcher(operand).matches() || Files.exists(Path.of(operand))) {
      return file(session, operand, format, Map.of(), report);
    }
    if (operand.chars().filter(c -> c == '.').count() < 2) {
      throw new BadInput(operand, "no such file, and not a table id (catalog.schema.table)");
    }
    TableId id = TableId.parse(operand);
    TableDefinition table = tableOrHint(session, id);
    if (gravitinoOnly) {
      // The convertor knows what types such as serial stand for, and which defaults to trust.
      table =
          GravitinoTableSchemaConvertor.toGravitino(
              new GravitinoTableSchemaConvertor().convert(id, table));
    }
    return new SchemaDocument(table);
  }

  static SchemaDocument file(
      Session session,
      String name,
      @Nullable Format format,
      Map<String, Type> columnTypes,
      Report report)
      throws IOException {
    session.output().progress().now("Reading " + name);
    SchemaFile file =
        name.equals("-") ? SchemaFile.piped("stdin", System.in) : SchemaFile.open(Path.of(name));
    return (format == null ? Format.of(file) : format).read(file, columnTypes, report);
  }

  /** The table as a job sees it. */
  TableDefinition table(Session session, TableId id) {
    session.output().progress().now("Describing " + id);
    return gravitinoOnly
        ? fromGravitino(session, id)
        : IdentifierFields.asPrimaryKey(session.metalake().describe(id));
  }

  private TableDefinition tableOrHint(Session session, TableId id) {
    try {
      return table(session, id);
    } catch (ConnectorException e) {
      if (!isDatabaseOutOfReach(e)) {
        throw e;
      }
      throw new ConnectorException(
          e.code(), e.detail() + "\n--gravitino-only does without the database.", e);
    }
  }

  static boolean isDatabaseOutOfReach(ConnectorException e) {
    return e.code() == ErrorCode.NOT_INSTALLED || e.code() == ErrorCode.DATABASE_ERROR;
  }

  static TableDefinition fromGravitino(Session session, TableId id) {
    return session
        .metalake()
        .provider(id.catalog())
        .asGravitinoSeesIt(session.metalake().client().load(id, Access.READ))
        .map(IdentifierFields::asPrimaryKey)
        .orElseThrow(
            () -> new ConnectorException(ErrorCode.NOT_FOUND, "there is no table " + id + "."));
  }
}
