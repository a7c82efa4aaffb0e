package io.seatunnelgravitino.e2e.standin;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.e2e.lake.HiveCatalog;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Gravitino's Hive catalog, on a real metastore. */
final class HiveProvider implements Provider {
  private static final String IO = "org.apache.hadoop.hive.ql.io.";
  private static final String SERDE_PARAMETER = "serde.parameter.";

  /** Input format, output format and SerDe. */
  private static final Map<String, List<String>> FORMATS =
      Map.of(
          "ORC",
          List.of(IO + "orc.OrcInputFormat", IO + "orc.OrcOutputFormat", IO + "orc.OrcSerde"),
          "PARQUET",
          List.of(
              IO + "parquet.MapredParquetInputFormat",
              IO + "parquet.MapredParquetOutputFormat",
              IO + "parquet.serde.ParquetHiveSerDe"),
          "TEXTFILE",
          List.of(
              "org.apache.hadoop.mapred.TextInputFormat",
              IO + "HiveIgnoreKeyTextOutputFormat",
              "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"));

  private final URI metastore;

  HiveProvider(Map<String, String> properties) {
    metastore = URI.create(requireNonNull(properties.get("metastore.uris")));
  }

  /** The kind is what may be missing or exist already: a Schema or a Table. */
  private <T> T call(String kind, HiveCatalog.Calls<T> calls) {
    return HiveCatalog.call(
        metastore,
        client -> {
          try {
            return calls.on(client);
          } catch (NoSuchObjectException e) {
            throw Rejection.missing(kind, kind + " does not exist in Hive Metastore");
          } catch (AlreadyExistsException e) {
            throw Rejection.exists(kind, kind + " already exists in Hive Metastore");
          } catch (InvalidOperationException e) {
            throw Rejection.illegal(String.valueOf(e.getMessage()));
          }
        });
  }

  @Override
  public List<String> listSchemas() {
    return call("Schema", client -> client.get_all_databases());
  }

  @Override
  public ObjectNode loadSchema(String schema) {
    return Json.object()
        .put("name", call("Schema", client -> client.get_database(schema)).getName());
  }

  @Override
  public void createSchema(ObjectNode request) {
    call(
        "Schema",
        client -> {
          client.create_database(new Database(request.path("name").asText(), null, null, Map.of()));
          return true;
        });
  }

  @Override
  public boolean dropSchema(String schema, boolean cascade) {
    return listSchemas().contains(schema)
        && call(
            "Schema",
            client -> {
              client.drop_database(schema, true, cascade);
              return true;
            });
  }

  @Override
  public List<String> list(String schema) {
    loadSchema(schema);
    return call("Schema", client -> client.get_all_tables(schema));
  }

  @Override
  public ObjectNode load(String schema, String name) {
    Table table = call("Table", client -> client.get_table(schema, name));
    StorageDescriptor storage = table.getSd();
    ObjectNode loaded = Json.object().put("name", table.getTableName());
    for (FieldSchema field :
        Stream.concat(storage.getCols().stream(), table.getPartitionKeys().stream()).toList()) {
      ObjectNode column =
          loaded.withArrayProperty("columns").addObject().put("name", field.getName());
      column.set("type", HiveTypes.toJson(field.getType()));
      Optional.ofNullable(field.getComment()).ifPresent(text -> column.put("comment", text));
    }
    for (FieldSchema key : table.getPartitionKeys()) {
      loaded
          .withArrayProperty("partitioning")
          .addObject()
          .put("strategy", "identity")
          .putArray("fieldName")
          .add(key.getName());
    }
    ObjectNode properties = loaded.putObject("properties");
    table.getParameters().forEach(properties::put);
    Optional.ofNullable(properties.remove("comment"))
        .ifPresent(text -> loaded.set("comment", text));
    storage
        .getSerdeInfo()
        .getParameters()
        .forEach((key, value) -> properties.put(SERDE_PARAMETER + key, value));
    properties
        .put("table-type", table.getTableType())
        .put("location", storage.getLocation())
        .put("input-format", storage.getInputFormat())
        .put("output-format", storage.getOutputFormat())
        .put("serde-lib", storage.getSerdeInfo().getSerializationLib())
        .put("serde-name", storage.getSerdeInfo().getName())
        .remove("EXTERNAL");
    return loaded;
  }

  private static FieldSchema field(String name, JsonNode column) {
    Rejection.check(
        column.path("nullable").asBoolean(true), "The NOT NULL constraint is not supported");
    return new FieldSchema(
        name.toLowerCase(Locale.ROOT),
        HiveTypes.fromJson(column.get("type")),
        column.path("comment").textValue());
  }

  @Override
  public void create(String schema, ObjectNode request) {
    LakeChecks.table(request);
    loadSchema(schema);
    request.put("name", request.path("name").asText().toLowerCase(Locale.ROOT));
    List<FieldSchema> columns = new ArrayList<>();
    for (JsonNode column : request.path("columns")) {
      columns.add(field(column.path("name").asText(), column));
      ((ObjectNode) column).put("name", columns.get(columns.size() - 1).getName());
    }
    int stored = columns.size() - request.path("partitioning").size();
    int next = stored;
    for (JsonNode transform : request.path("partitioning")) {
      Rejection.check(
          transform.path("strategy").asText().equals("identity")
              && transform
                  .at("/fieldName/0")
                  .asText()
                  .equalsIgnoreCase(columns.get(next++).getName()),
          "The partition fields must be plain columns, placed at the end in order");
    }
    Map<String, String> properties = Json.strings(request.path("properties"));
    Table table = new Table();
    table.setDbName(schema);
    table.setTableName(request.path("name").asText());
    table.setSd(storage(table.getTableName(), columns.subList(0, stored), properties));
    table.setPartitionKeys(columns.subList(stored, columns.size()));
    table.setTableType(Objects.toString(properties.remove("table-type"), "MANAGED_TABLE"));
    properties.put("EXTERNAL", table.getTableType().equals("EXTERNAL_TABLE") ? "TRUE" : "FALSE");
    Optional.ofNullable(request.path("comment").textValue())
        .ifPresent(text -> properties.put("comment", text));
    table.setParameters(properties);
    call(
        "Table",
        client -> {
          client.create_table(table);
          return true;
        });
  }

  /** Takes what it uses out of the properties. */
  private static StorageDescriptor storage(
      String name, List<FieldSchema> columns, Map<String, String> properties) {
    List<String> classes =
        requireNonNull(FORMATS.get(Objects.toString(properties.remove("format"), "TEXTFILE")));
    Map<String, String> parameters = new HashMap<>();
    for (String key : List.copyOf(properties.keySet())) {
      if (key.startsWith(SERDE_PARAMETER)) {
        parameters.put(key.substring(SERDE_PARAMETER.length()), properties.remove(key));
      }
    }
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(columns);
    storage.setLocation(properties.remove("location"));
    storage.setInputFormat(classes.get(0));
    storage.setOutputFormat(classes.get(1));
    storage.setSerdeInfo(new SerDeInfo(name, classes.get(2), parameters));
    return storage;
  }

  @Override
  public ObjectNode alter(String schema, String name, JsonNode updates) {
    String renamed = updates.at("/0/newName").asText(name);
    call(
        "Table",
        client -> {
          Table table = client.get_table(schema, name);
          if (renamed.equals(name)) {
            updates.forEach(update -> apply(update, table.getSd().getCols()));
          }
          table.setTableName(renamed);
          client.alter_table(schema, name, table);
          return true;
        });
    return load(schema, renamed);
  }

  private static void apply(JsonNode update, List<FieldSchema> columns) {
    String name = LakeChecks.fieldOf(update);
    Optional<FieldSchema> existing =
        columns.stream().filter(column -> column.getName().equalsIgnoreCase(name)).findFirst();
    switch (update.path("@type").asText()) {
      case "addColumn" -> {
        LakeChecks.column(name, update);
        Rejection.check(existing.isEmpty(), "Cannot add column with duplicate name: " + name);
        columns.add(field(name, update));
      }
      case "updateColumnType" ->
          existing.orElseThrow().setType(HiveTypes.fromJson(update.get("newType")));
      default -> throw Rejection.unsupported("The stand-in does not do " + update.path("@type"));
    }
  }

  @Override
  public boolean drop(String schema, String name, boolean purge) {
    return call(
        "Table",
        client -> {
          boolean there = client.get_all_tables(schema).contains(name.toLowerCase(Locale.ROOT));
          if (there) {
            client.drop_table(schema, name, true);
          }
          return there;
        });
  }
}
