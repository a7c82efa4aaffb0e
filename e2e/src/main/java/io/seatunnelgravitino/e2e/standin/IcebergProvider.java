package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.e2e.lake.IcebergCatalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** Gravitino's Iceberg catalog with the JDBC backend, on Iceberg's own library. */
final class IcebergProvider implements Provider {
  private static final String DISTRIBUTION = "write.distribution-mode";

  private final JdbcCatalog catalog;

  IcebergProvider(Map<String, String> properties) {
    catalog = IcebergCatalog.open(properties);
  }

  private Namespace existing(String schema) {
    if (!catalog.namespaceExists(Namespace.of(schema))) {
      throw Rejection.missing("Schema", "Iceberg schema (database) does not exist: " + schema);
    }
    return Namespace.of(schema);
  }

  private Table table(String schema, String name) {
    try {
      return catalog.loadTable(TableIdentifier.of(schema, name));
    } catch (NoSuchTableException e) {
      throw Rejection.missing("Table", "Iceberg table does not exist: " + name);
    }
  }

  @Override
  public List<String> listSchemas() {
    return catalog.listNamespaces().stream().map(Namespace::toString).toList();
  }

  @Override
  public ObjectNode loadSchema(String schema) {
    return Json.object().put("name", existing(schema).toString());
  }

  @Override
  public void createSchema(ObjectNode request) {
    try {
      catalog.createNamespace(Namespace.of(request.path("name").asText()));
    } catch (AlreadyExistsException e) {
      throw Rejection.exists("Schema", "Iceberg schema (database) already exists");
    }
  }

  @Override
  public boolean dropSchema(String schema, boolean cascade) {
    Rejection.check(!cascade, "Iceberg does not support cascading delete operations.");
    return catalog.dropNamespace(Namespace.of(schema));
  }

  @Override
  public List<String> list(String schema) {
    return catalog.listTables(existing(schema)).stream().map(TableIdentifier::name).toList();
  }

  @Override
  public ObjectNode load(String schema, String name) {
    Table table = table(schema, name);
    ObjectNode loaded = Json.object().put("name", name);
    loaded.set("columns", IcebergTypes.toJson(table.schema().columns()));
    ObjectNode properties = loaded.putObject("properties");
    table.properties().forEach(properties::put);
    Optional.ofNullable(properties.remove("comment"))
        .ifPresent(text -> loaded.set("comment", text));
    properties
        .put("provider", "iceberg")
        .put("location", table.location())
        .put("format", "iceberg/" + properties.path("write.format.default").asText("parquet"))
        .put("format-version", String.valueOf(TableUtil.formatVersion(table)))
        .put(
            "current-snapshot-id",
            table.currentSnapshot() == null
                ? "none"
                : String.valueOf(table.currentSnapshot().snapshotId()));
    if (!table.schema().identifierFieldNames().isEmpty()) {
      properties.put("identifier-fields", table.schema().identifierFieldNames().toString());
    }
    for (PartitionField field : table.spec().fields()) {
      String[] transform = field.transform().toString().split("[\\[\\]]");
      ObjectNode shown =
          loaded.withArrayProperty("partitioning").addObject().put("strategy", transform[0]);
      String source = table.schema().findColumnName(field.sourceId());
      if (transform[0].equals("bucket")) {
        shown
            .put("numBuckets", Integer.parseInt(transform[1]))
            .putArray("fieldNames")
            .addArray()
            .add(source);
      } else {
        shown.putArray("fieldName").add(source);
      }
      if (transform[0].equals("truncate")) {
        shown.put("width", Integer.parseInt(transform[1]));
      }
    }
    return distributed(loaded, properties.path(DISTRIBUTION).asText("none"));
  }

  private static ObjectNode distributed(ObjectNode table, String mode) {
    table.putObject("distribution").put("strategy", mode).put("number", 0).putArray("funcArgs");
    return table;
  }

  @Override
  public void create(String schema, ObjectNode request) {
    LakeChecks.table(request);
    Rejection.check(
        !request.path("properties").has("identifier-fields"),
        "Properties are reserved and cannot be set");
    TableIdentifier id = TableIdentifier.of(existing(schema), request.path("name").asText());
    Schema columns = new Schema(new IcebergTypes().fields(request.path("columns")));
    PartitionSpec spec = spec(columns, request.path("partitioning"));
    String mode = spec.isPartitioned() ? "hash" : "none";
    distributed(request, mode).withObjectProperty("properties").put(DISTRIBUTION, mode);
    Map<String, String> properties = Json.strings(request.path("properties"));
    if (request.hasNonNull("comment")) {
      properties.put("comment", request.get("comment").asText());
    }
    try {
      catalog.createTable(id, columns, spec, properties);
    } catch (AlreadyExistsException e) {
      throw Rejection.exists("Table", "Table already exists: " + id.name());
    }
  }

  private static PartitionSpec spec(Schema columns, JsonNode partitioning) {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(columns);
    for (JsonNode transform : partitioning) {
      String column =
          transform.at(transform.has("fieldName") ? "/fieldName/0" : "/fieldNames/0/0").asText();
      switch (transform.path("strategy").asText()) {
        case "year" -> spec.year(column);
        case "month" -> spec.month(column);
        case "day" -> spec.day(column);
        case "hour" -> spec.hour(column);
        case "bucket" -> spec.bucket(column, transform.path("numBuckets").asInt());
        case "truncate" -> spec.truncate(column, transform.path("width").asInt());
        default -> spec.identity(column);
      }
    }
    return spec.build();
  }

  @Override
  public ObjectNode alter(String schema, String name, JsonNode updates) {
    if (updates.at("/0/@type").asText().equals("rename")) {
      String renamed = updates.at("/0/newName").asText();
      table(schema, name);
      catalog.renameTable(TableIdentifier.of(schema, name), TableIdentifier.of(schema, renamed));
      return load(schema, renamed);
    }
    Table table = table(schema, name);
    UpdateSchema update = table.updateSchema();
    try {
      updates.forEach(change -> apply(change, table.schema(), update));
    } catch (IllegalArgumentException e) {
      throw Rejection.illegal(String.valueOf(e.getMessage()));
    }
    update.commit();
    return load(schema, name);
  }

  private static void apply(JsonNode change, Schema before, UpdateSchema update) {
    String column = LakeChecks.fieldOf(change);
    switch (change.path("@type").asText()) {
      case "addColumn" -> {
        LakeChecks.column(column, change);
        Rejection.check(change.path("nullable").asBoolean(true), "cannot add required column");
        update.addColumn(
            column,
            new IcebergTypes().fromJson(change.get("type")),
            change.path("comment").textValue());
      }
      case "updateColumnType" ->
          update.updateColumn(
              column, new IcebergTypes().fromJson(change.get("newType")).asPrimitiveType());
      case "updateColumnNullability" -> {
        Rejection.check(change.path("nullable").asBoolean(), "Cannot change column nullability");
        update.makeColumnOptional(column);
      }
      case "renameColumn" -> update.renameColumn(column, change.path("newFieldName").asText());
      case "deleteColumn" -> {
        if (before.findField(column) != null || !change.path("ifExists").asBoolean()) {
          update.deleteColumn(column);
        }
      }
      default -> throw Rejection.unsupported("The stand-in does not do " + change.path("@type"));
    }
  }

  @Override
  public boolean drop(String schema, String name, boolean purge) {
    return catalog.dropTable(TableIdentifier.of(schema, name), purge);
  }
}
