package io.seatunnelgravitino.cli.format;

import com.google.common.io.ByteSource;
import io.seatunnelgravitino.cli.arrow.ArrowFormat;
import io.seatunnelgravitino.cli.diff.Change;
import io.seatunnelgravitino.cli.diff.SchemaDiff;
import io.seatunnelgravitino.cli.iceberg.IcebergFormat;
import io.seatunnelgravitino.cli.iceberg.OrcFormat;
import io.seatunnelgravitino.cli.jsonl.JsonSample;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.cli.seatunnel.SchemaBlockReader;
import io.seatunnelgravitino.cli.seatunnel.SchemaBlockWriter;
import io.seatunnelgravitino.cli.spark.SqlTableParser;
import io.seatunnelgravitino.cli.spark.SqlWriter;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.gravitino.rel.types.Type;

/** The schema formats. Each converts to and from Gravitino's model, never to another format. */
public enum Format {
  SEATUNNEL,
  GRAVITINO,
  ICEBERG,
  ORC,
  ARROW,
  SPARK_SQL,
  JSONL;

  /** The format of a file, by its content or else its name. */
  public static Format of(SchemaFile file) {
    return guarded(file, () -> FormatDetection.detect(file));
  }

  public boolean isBinary() {
    return this == ORC || this == ARROW;
  }

  /**
   * Reads a file, and notes in the report what is not carried.
   *
   * @param columnTypes the types that the user gives to columns, whatever the file says
   * @throws BadInput if the file is malformed
   * @throws ConnectorException naming every field that Gravitino has no type for
   */
  public SchemaDocument read(SchemaFile file, Map<String, Type> columnTypes, Report report) {

    Place root = Place.root(file, report, columnTypes.keySet());
    SchemaDocument document = guarded(file, () -> parse(file, root));
    validate(document.table(), root.restart());
    if (!report.problems().isEmpty()) {
      throw new ConnectorException(
          ErrorCode.UNCONVERTIBLE,
          String.join("\n  - ", report.problems())
              + "\nWith import, --column-type NAME=TYPE gives a column another type.");
    }

    return document.with(retyped(document.table(), columnTypes, root));
  }

  // Each format's libraries load only when it is used, which keeps the other commands quick.
  private SchemaDocument parse(SchemaFile file, Place root) throws IOException {
    return switch (this) {
      case SEATUNNEL -> SchemaBlockReader.read(file, root);
      case GRAVITINO -> GravitinoFormat.read(file, root);
      case ICEBERG -> IcebergFormat.read(file, root);
      case ORC -> OrcFormat.read(file, root);
      case ARROW -> ArrowFormat.read(file, root);
      case SPARK_SQL -> SqlTableParser.read(file, root);
      case JSONL -> JsonSample.read(file, root);
    };
  }

  /**
   * Writes a table. What was written is read back, and each difference is noted in the report, so
   * that no loss can go unsaid.
   */
  public byte[] write(TableDefinition table, Report report) {
    Place root = Place.root(table.name(), report, Set.of());
    byte[] written = guarded(table.name(), () -> render(table, root));
    report.throwIfProblems(ErrorCode.UNCONVERTIBLE);
    SchemaFile file = new SchemaFile(table.name(), ByteSource.wrap(written));
    SchemaDocument back = new SchemaDocument(read(file, Map.of(), new Report()).table());
    for (Change change : SchemaDiff.between(new SchemaDocument(table), back).changes()) {
      if (change.path().depth() == 0) {
        report.note(table.name(), change.text());
      } else {
        report.note(table.name(), change.subject(), change.text());
      }
    }
    return written;
  }

  private byte[] render(TableDefinition table, Place root) throws IOException {
    return switch (this) {
      case SEATUNNEL -> SchemaBlockWriter.write(table, root);
      case GRAVITINO -> GravitinoFormat.write(table, root);
      case ICEBERG -> IcebergFormat.write(table, root);
      case ORC -> OrcFormat.write(table, root);
      case ARROW -> ArrowFormat.write(table, root);
      case SPARK_SQL -> SqlWriter.write(table, root);
      case JSONL -> throw new BadInput(this, "this format can be imported, but not exported");
    };
  }

  private static void validate(TableDefinition table, Place root) {
    if (table.columnList().isEmpty()) {
      throw root.malformed("the schema has no columns");
    }
    Fields.requireDistinctNames(Fields.of(table), root);
    Set<String> names = Set.copyOf(table.columnNames());
    Stream.concat(
            table.indexList().stream().map(Keys::columns),
            Arrays.stream(table.partitioning()).map(Partitionings::columns))
        .filter(columns -> columns.isEmpty() || !names.containsAll(columns))
        .findFirst()
        .ifPresent(
            columns -> {
              throw root.malformed("a key or partition on " + columns + " names no column");
            });
  }

  private static TableDefinition retyped(
      TableDefinition table, Map<String, Type> columnTypes, Place root) {
    for (String name : columnTypes.keySet()) {
      if (table.column(name).isEmpty()) {
        throw root.malformed(table.noSuchColumn(name).reason());
      }
    }
    // What a file declares, its defaults included, is taken at its word.
    return table.mapColumns(c -> c.declaredAs(columnTypes.getOrDefault(c.name(), c.dataType())));
  }

  private interface Step<T> {
    T run() throws IOException;
  }

  private static <T> T guarded(Object subject, Step<T> step) {
    try {
      return step.run();
    } catch (java.io.CharConversionException e) {
      throw new BadInput(subject, "not text: " + e.getMessage());
    } catch (IOException e) {
      throw new BadInput(subject, "cannot be read: " + e.getMessage(), e);
    } catch (StackOverflowError | OutOfMemoryError e) {
      // The last resort, should a library be led astray in a way that no limit foresaw.
      throw new BadInput(subject, "too large or too deeply nested to be a schema", e);
    }
  }

  /** The name that users type. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
