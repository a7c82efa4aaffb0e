package io.seatunnelgravitino.cli.seatunnel;

import io.seatunnelgravitino.cli.schema.Aspect;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.shade.com.typesafe.config.Config;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigObject;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigValue;

/** Reads a stock {@code schema} block, by itself or in a job with one, as a stock source does. */
public final class SchemaBlockReader {
  private static final String SCHEMA = "schema";

  private SchemaBlockReader() {}

  public static SchemaDocument read(SchemaFile file, Place root) throws IOException {
    Config config = Hocon.parseAlone(file);
    List<ConfigValue> blocks = Hocon.located(file, () -> blocksIn(config));
    if (blocks.size() != 1 || !(blocks.get(0) instanceof ConfigObject block)) {
      throw root.malformed("expected one schema { ... } block, found " + blocks.size());
    }
    Map<String, Object> values = Hocon.located(file, block::unwrapped);
    String where = file + ":" + block.origin().lineNumber();
    TableDefinition table =
        GravitinoTableSchemaConvertor.toGravitino(table(Map.of(SCHEMA, values), where))
            .withName(file.tableName())
            .withComment(Objects.toString(values.get("comment"), null));
    table.leftBehind().forEach(part -> root.note(part + " is not carried"));
    Set<Aspect> stated = EnumSet.of(Aspect.PRIMARY_KEY, Aspect.UNIQUE_KEYS, Aspect.TABLE_COMMENT);
    if (values.containsKey("columns")) {
      stated.addAll(List.of(Aspect.NULLABILITY, Aspect.COMMENTS, Aspect.DEFAULTS));
    }
    return new SchemaDocument(table.withLeftBehind(List.of()), stated);
  }

  /** The table that a stock source with these options makes of its {@code schema} block. */
  public static CatalogTable table(Map<String, Object> options, Object where) {
    try {
      return CatalogTableUtil.buildWithConfig(ReadonlyConfig.fromMap(options));
    } catch (RuntimeException e) {
      // SeaTunnel's type parser fails in many ways, down to an index out of bounds.
      throw new BadInput(where, "SeaTunnel rejects the schema block: " + e.getMessage());
    }
  }

  private static List<ConfigValue> blocksIn(Config config) {
    Stream<? extends Config> holders =
        config.hasPath("source") ? config.getConfigList("source").stream() : Stream.of(config);
    return holders.map(holder -> holder.root().get(SCHEMA)).filter(Objects::nonNull).toList();
  }
}
