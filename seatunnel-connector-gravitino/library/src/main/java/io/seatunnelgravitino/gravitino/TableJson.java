package io.seatunnelgravitino.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.gravitino.rel.Table;
import org.apache.gravitino.rel.TableChange;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.expressions.FunctionExpression;
import org.apache.gravitino.rel.expressions.NamedReference;
import org.apache.gravitino.rel.expressions.UnparsedExpression;
import org.apache.gravitino.rel.expressions.literals.Literal;
import org.apache.gravitino.rel.expressions.literals.Literals;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.expressions.transforms.Transforms;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.indexes.Indexes;
import org.apache.gravitino.rel.types.Type;
import org.jspecify.annotations.Nullable;

/** Tables and changes to them in the JSON of Gravitino's REST API. Unknown fields are skipped. */
public final class TableJson {
  private TableJson() {}

  public static TableDefinition read(JsonNode table) {
    List<Index> indexes = new ArrayList<>();
    table.path("indexes").forEach(index -> readIndex(index).ifPresent(indexes::add));
    return new TableDefinition(
            table.path("name").asText(), Json.map(table.path("columns"), TableJson::readColumn))
        .withComment(table.path("comment").textValue())
        .withIndexes(indexes)
        .withPartitioning(Json.map(table.path("partitioning"), TableJson::readTransform))
        .withProperties(Json.strings(table.path("properties")));
  }

  private static ColumnDefinition readColumn(JsonNode column) {
    return new ColumnDefinition(column.path("name").asText(), TypeJson.read(column.path("type")))
        .withComment(column.path("comment").textValue())
        .withNullable(column.path("nullable").asBoolean(true))
        .withAutoIncrement(column.path("autoIncrement").asBoolean(false))
        .withDefault(readDefault(column.path("defaultValue")));
  }

  private static @Nullable Expression readDefault(JsonNode value) {
    switch (value.path("type").asText().toLowerCase(Locale.ROOT)) {
      case "":
        return null;
      case "literal":
        return Literals.of(value.path("value").asText(), TypeJson.read(value.path("dataType")));
      case "function":
        String name = value.path("funcName").asText();
        return value.path("funcArgs").isEmpty()
            ? FunctionExpression.of(name)
            : UnparsedExpression.of(name + "(...)");
      default:
        JsonNode sql = value.path("unparsedExpression");
        return UnparsedExpression.of(sql.isTextual() ? sql.textValue() : value.toString());
    }
  }

  private static Optional<Index> readIndex(JsonNode index) {
    String kind = index.path("indexType").asText();
    String[][] fields =
        Json.map(index.path("fieldNames"), TableJson::path).toArray(new String[0][]);
    return Stream.of(Index.IndexType.PRIMARY_KEY, Index.IndexType.UNIQUE_KEY)
        .filter(type -> type.name().equalsIgnoreCase(kind))
        .findFirst()
        .map(type -> Indexes.of(type, index.path("name").textValue(), fields));
  }

  private static String[] path(JsonNode names) {
    return Json.map(names, name -> name.asText("")).toArray(new String[0]);
  }

  private static Transform readTransform(JsonNode transform) {
    JsonNode field =
        transform.has("fieldName") ? transform.get("fieldName") : transform.at("/fieldNames/0");
    String strategy = transform.path("strategy").asText().toLowerCase(Locale.ROOT);
    if (field.isEmpty()) {
      return Transforms.apply(strategy, new Expression[0]);
    }
    int count = transform.path("numBuckets").asInt(transform.path("width").asInt());
    return Partitionings.of(strategy, count, path(field));
  }

  /** The body of a request to create the table. */
  public static ObjectNode write(Table table) {
    TableDefinition definition = TableDefinition.of(table);
    ObjectNode node = Json.object().put("name", table.name());
    Json.putIfPresent(node, "comment", definition.comment());
    ArrayNode columns = node.putArray("columns");
    for (ColumnDefinition column : definition.columnList()) {
      writeColumn(columns.addObject().put("name", column.name()), column);
    }
    ArrayNode indexes = node.putArray("indexes");
    for (Index index : definition.indexList()) {
      ObjectNode written = indexes.addObject().put("indexType", index.type().name());
      Json.putIfPresent(written, "name", index.name());
      Arrays.stream(index.fieldNames())
          .map(Json::array)
          .forEach(written.putArray("fieldNames")::add);
    }
    ArrayNode partitioning = node.putArray("partitioning");
    for (Transform transform : definition.partitioning()) {
      writeTransform(partitioning.addObject(), transform);
    }
    definition.properties().forEach(node.putObject("properties")::put);
    return node;
  }

  private static void writeColumn(ObjectNode node, ColumnDefinition column) {
    node.set("type", TypeJson.write(column.dataType()));
    node.put("nullable", column.nullable()).put("autoIncrement", column.autoIncrement());
    Json.putIfPresent(node, "comment", column.comment());
    Expression value = column.defaultValue();
    if (value instanceof Literal) {
      node.putObject("defaultValue")
          .put("type", "literal")
          .put("value", String.valueOf(((Literal<?>) value).value()))
          .set("dataType", TypeJson.write(((Literal<?>) value).dataType()));
    } else if (value instanceof FunctionExpression) {
      node.putObject("defaultValue")
          .put("type", "function")
          .put("funcName", ((FunctionExpression) value).functionName())
          .putArray("funcArgs");
    } else if (column.hasDefault()) {
      node.putObject("defaultValue")
          .put("type", "unparsed")
          .put("unparsedExpression", Defaults.describe(value));
    }
  }

  private static void writeTransform(ObjectNode node, Transform transform) {
    node.put("strategy", transform.name());
    for (NamedReference reference : transform.references()) {
      JsonNode field = Json.array(reference.fieldName());
      if (transform.name().equals(Transforms.NAME_OF_BUCKET)) {
        node.put("numBuckets", Partitionings.count(transform))
            .withArrayProperty("fieldNames")
            .add(field);
      } else {
        node.set("fieldName", field);
      }
    }
    if (transform.name().equals(Transforms.NAME_OF_TRUNCATE)) {
      node.put("width", Partitionings.count(transform));
    }
  }

  /** One entry of an alter request's {@code updates}. */
  public static ObjectNode write(TableChange change) {
    ObjectNode node = Json.object();
    if (change instanceof TableChange.UpdateComment) {
      String comment = ((TableChange.UpdateComment) change).getNewComment();
      return node.put("@type", "updateComment").put("newComment", comment);
    }
    if (change instanceof TableChange.RenameTable) {
      return node.put("@type", "rename")
          .put("newName", ((TableChange.RenameTable) change).getNewName());
    }
    String[] field = ((TableChange.ColumnChange) change).fieldName();
    if (change instanceof TableChange.RenameColumn) {
      node.put("@type", "renameColumn").set("oldFieldName", Json.array(field));
      return node.put("newFieldName", ((TableChange.RenameColumn) change).getNewName());
    }
    node.set("fieldName", Json.array(field));
    if (change instanceof TableChange.AddColumn) {
      TableChange.AddColumn add = (TableChange.AddColumn) change;
      writeColumn(
          node.put("@type", "addColumn"),
          new ColumnDefinition(field[0], add.getDataType())
              .withComment(add.getComment())
              .withNullable(add.isNullable())
              .withDefault(add.getDefaultValue()));
    } else if (change instanceof TableChange.UpdateColumnType) {
      Type type = ((TableChange.UpdateColumnType) change).getNewDataType();
      node.put("@type", "updateColumnType").set("newType", TypeJson.write(type));
    } else if (change instanceof TableChange.UpdateColumnNullability) {
      boolean nullable = ((TableChange.UpdateColumnNullability) change).nullable();
      node.put("@type", "updateColumnNullability").put("nullable", nullable);
    } else if (change instanceof TableChange.UpdateColumnComment) {
      String comment = ((TableChange.UpdateColumnComment) change).getNewComment();
      node.put("@type", "updateColumnComment").put("newComment", comment);
    } else if (change instanceof TableChange.DeleteColumn) {
      node.put("@type", "deleteColumn").put("ifExists", true);
    } else {
      throw new IllegalArgumentException("No request is defined for " + change.getClass());
    }
    return node;
  }
}
