package io.seatunnelgravitino.connector.options;

import static io.seatunnelgravitino.connector.options.OptionKinds.choice;
import static io.seatunnelgravitino.connector.options.OptionKinds.map;
import static io.seatunnelgravitino.connector.options.OptionKinds.text;
import static io.seatunnelgravitino.connector.options.OptionKinds.texts;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.plan.NamePolicy;
import io.seatunnelgravitino.plan.SchemaEvolution;
import io.seatunnelgravitino.runtime.source.GravitinoSource;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.configuration.Option;
import org.apache.seatunnel.api.configuration.util.OptionRule;
import org.apache.seatunnel.api.sink.DataSaveMode;
import org.apache.seatunnel.api.sink.SchemaSaveMode;

/** Every option of the Catalog, the source and the sink, declared once. */
public final class GravitinoOptions {
  public static final String IDENTIFIER = GravitinoSource.PLUGIN_NAME;

  public static final Option<String> URI = ServerOptions.URI;
  public static final Option<String> METALAKE = ServerOptions.METALAKE;
  public static final Option<String> CATALOG = text("catalog", "The Gravitino catalog");
  public static final Option<TypeMapping> TYPE_MAPPING =
      choice("type_mapping", TypeMapping.LOSSLESS, "Which type tables apply");

  public static final Option<String> TABLE = text("table", "A table's id: catalog.schema.table");
  public static final Option<List<String>> TABLES =
      texts("tables", "Table ids, in which * is wild");
  public static final Option<List<String>> EXCLUDE = texts("exclude", "Table ids to leave out");
  public static final Option<List<String>> COLUMNS = texts("columns", "The columns to read");
  public static final Option<String> WHERE = text("where", "One SQL condition on the rows to read");
  public static final Option<Map<String, String>> COLUMN_TYPES =
      map("column_types", "Column name to Gravitino type");
  public static final Option<Map<String, String>> TABLE_OVERRIDES =
      map("table_overrides", "Table name to the options for that table alone");

  public static final Option<String> TOPIC =
      text("topic", "The id of the topic that holds the rows");
  public static final Option<String> FILESET =
      text("fileset", "The id of the fileset that holds the rows");
  public static final Option<String> CONNECTOR =
      text("connector", "The stock connector that moves the rows");
  public static final Option<String> FORMAT = text("format", "The format of messages or files");
  public static final Option<Map<String, String>> OPTIONS =
      map("options", "Handed to the stock connector");
  public static final Option<String> BAD_RECORDS =
      text("bad_records", "fail (the default) or skip");
  public static final Option<String> SCHEMA_REFRESH_INTERVAL =
      text("schema_refresh_interval", "How often a stream looks for new columns; 0 for never");

  public static final Option<String> DIRECT_COPY =
      text("direct_copy", "false sends every row the engine's own way");
  public static final Option<String> SNAPSHOT =
      text("snapshot", "consistent (the default) or per_range");

  public static final Option<SchemaSaveMode> SCHEMA_SAVE_MODE =
      choice(
          "schema_save_mode",
          SchemaSaveMode.CREATE_SCHEMA_WHEN_NOT_EXIST,
          "What to do about the table");
  public static final Option<DataSaveMode> DATA_SAVE_MODE =
      choice("data_save_mode", DataSaveMode.APPEND_DATA, "What to do about rows that are there");
  public static final Option<String> CUSTOM_SQL = text("custom_sql", "What CUSTOM_PROCESSING runs");
  public static final Option<List<String>> PRIMARY_KEYS =
      texts("primary_keys", "The key of the rows");
  public static final Option<List<String>> PARTITION_BY =
      texts("partition_by", "A new table's partitioning");
  public static final Option<Map<String, String>> TABLE_PROPERTIES =
      map("table_properties", "A new table's properties");
  public static final Option<NamePolicy> NAMES =
      choice("names", NamePolicy.KEEP, "Keep or normalize names");
  public static final Option<SchemaEvolution> SCHEMA_EVOLUTION =
      choice("schema_evolution", SchemaEvolution.ADDITIVE, "Which changes a table may get");

  private static final List<Option<?>> SERVER = join(ServerOptions.ALL, TYPE_MAPPING);
  private static final List<Option<?>> TRANSPORT =
      join(SERVER, TOPIC, FILESET, CONNECTOR, FORMAT, OPTIONS, TABLE_OVERRIDES);

  static final List<Option<?>> PER_SOURCE_TABLE = ImmutableList.of(COLUMNS, WHERE, COLUMN_TYPES);
  static final List<Option<?>> PER_SINK_TABLE =
      ImmutableList.of(TABLE, PRIMARY_KEYS, PARTITION_BY, TABLE_PROPERTIES, COLUMN_TYPES);

  public static final List<Option<?>> OF_CATALOG = join(SERVER, CATALOG);
  public static final List<Option<?>> OF_SOURCE =
      join(
          TRANSPORT,
          TABLE,
          TABLES,
          EXCLUDE,
          COLUMNS,
          WHERE,
          COLUMN_TYPES,
          BAD_RECORDS,
          SCHEMA_REFRESH_INTERVAL,
          DIRECT_COPY,
          SNAPSHOT);
  public static final List<Option<?>> OF_SINK =
      join(
          TRANSPORT,
          TABLE,
          PRIMARY_KEYS,
          PARTITION_BY,
          TABLE_PROPERTIES,
          COLUMN_TYPES,
          SCHEMA_SAVE_MODE,
          DATA_SAVE_MODE,
          CUSTOM_SQL,
          NAMES,
          SCHEMA_EVOLUTION);

  private GravitinoOptions() {}

  /** All optional here: we check them ourselves, to say more than the engine would. */
  public static OptionRule rule(List<Option<?>> options) {
    return OptionRule.builder().optional(options.toArray(new Option<?>[0])).build();
  }

  private static List<Option<?>> join(List<Option<?>> first, Option<?>... more) {
    return ImmutableList.<Option<?>>builder().addAll(first).add(more).build();
  }
}
