package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A jdbc-postgresql catalog. */
final class PostgresqlProvider extends JdbcProvider {
  /** Loose on purpose: it finds the 'x' in md5('x'::text), as Gravitino does. */
  private static final Pattern CAST_LITERAL = Pattern.compile("'(.+?)'::.+");

  private static final Map<String, String> NATIVE_NAMES =
      Map.ofEntries(
          Map.entry("boolean", "bool"),
          Map.entry("short", "int2"),
          Map.entry("integer", "int4"),
          Map.entry("long", "int8"),
          Map.entry("float", "float4"),
          Map.entry("double", "float8"),
          Map.entry("decimal", "numeric"),
          Map.entry("string", "text"),
          Map.entry("varchar", "varchar"),
          Map.entry("char", "bpchar"),
          Map.entry("binary", "bytea"),
          Map.entry("uuid", "uuid"),
          Map.entry("date", "date"),
          Map.entry("time", "time"),
          Map.entry("timestamp", "timestamp"),
          Map.entry("timestamp_tz", "timestamptz"));

  PostgresqlProvider(Map<String, String> properties) {
    super(properties, "PostgreSQL", "[_\\p{L}/][\\w\\p{L}$/=-]{0,62}", "\"");
  }

  @Override
  public List<String> listSchemas() {
    return List.copyOf(schemaComments().keySet());
  }

  @Override
  public ObjectNode loadSchema(String schema) {
    Optional<String> comment = schemaComments().get(schema);
    if (comment == null) {
      throw Rejection.missing("Schema", "No such schema: " + schema);
    }
    ObjectNode loaded = Json.object().put("name", schema);
    comment.ifPresent(text -> loaded.put("comment", Marker.remove(text)));
    return loaded;
  }

  @Override
  public void createSchema(ObjectNode request) {
    String name = request.path("name").asText();
    checkName("SCHEMA", name);
    String comment = Marker.add(request.path("comment").asText(""));
    execute(null, "CREATE SCHEMA " + quoted(name) + ";" + comment("SCHEMA", quoted(name), comment));
  }

  @Override
  public boolean dropSchema(String schema, boolean cascade) {
    return dropped(null, "DROP SCHEMA " + quoted(schema) + (cascade ? " CASCADE" : ""));
  }

  @Override
  public List<String> list(String schema) throws Exception {
    loadSchema(schema);
    return super.list(schema);
  }

  @Override
  void use(Connection connection, String schema) throws SQLException {
    connection.setSchema(schema);
    // The recorded server ran in UTC, which shows in the text of timestamptz defaults.
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TimeZone = 'UTC'");
    }
  }

  @Override
  Rejection translate(SQLException e) {
    String reason = String.valueOf(e.getMessage());
    return switch (String.valueOf(e.getSQLState())) {
      case "42P06" -> Rejection.exists("Schema", reason);
      case "42P07" -> Rejection.exists("Table", reason);
      case "3F000" -> Rejection.missing("Schema", reason);
      case "42P01" -> Rejection.missing("Table", reason);
      default -> Rejection.internal(reason);
    };
  }

  @Override
  JsonNode loadedType(NativeColumn column) {
    if (column.type().startsWith("_")) {
      return Json.object()
          .put("type", "list")
          .put("containsNull", false)
          .set("elementType", elementType(column.type().substring(1)));
    }
    return gravitinoName(column.type())
        .map(
            name ->
                switch (name) {
                  case "decimal" ->
                      column.size() == 0
                          ? TypeName.decimal(38, 18)
                          : TypeName.decimal(column.size(), column.scale());
                  case "varchar", "char" -> name + "(" + column.size() + ")";
                  case "time", "timestamp", "timestamp_tz" -> name + "(" + column.scale() + ")";
                  default -> name;
                })
        .map(Json::text)
        .orElseGet(() -> TypeName.external(column.type()));
  }

  /** Gravitino knows no sizes for an array's elements. */
  private static JsonNode elementType(String nativeName) {
    return gravitinoName(nativeName)
        .map(
            name ->
                switch (name) {
                  case "decimal" -> TypeName.decimal(38, 18);
                  case "varchar" -> "string";
                  case "char" -> throw Rejection.internal("Cannot invoke \"Integer.intValue()\"");
                  default -> name;
                })
        .map(Json::text)
        .orElseGet(() -> TypeName.external(nativeName));
  }

  private static Optional<String> gravitinoName(String nativeName) {
    return NATIVE_NAMES.entrySet().stream()
        .filter(entry -> entry.getValue().equals(nativeName))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  @Override
  JsonNode loadedDefault(NativeColumn column, String text) {
    JsonNode otherwise =
        text.equals("CURRENT_TIMESTAMP") ? Defaults.currentTimestamp() : Defaults.unparsed(text);
    if (column.generated()) {
      return otherwise;
    }
    Matcher cast = CAST_LITERAL.matcher(text);
    String value = cast.find() ? cast.group(1) : text;
    if (value.startsWith("NULL::")) {
      return Defaults.nullLiteral();
    }
    TypeName type = TypeName.of(loadedType(column));
    try {
      return switch (type.name()) {
        case "boolean" -> Defaults.literal("boolean", Boolean.valueOf(value));
        case "varchar" -> Defaults.literal(type.toString(), value);
        case "char", "string" -> Defaults.literal("string", value);
        default -> column.size() == 0 ? otherwise : Defaults.parse(type, value).orElse(otherwise);
      };
    } catch (NumberFormatException | DateTimeException e) {
      return otherwise;
    }
  }

  @Override
  void addProperties(Connection connection, ObjectNode table) {
    table.putObject("properties");
  }

  @Override
  String createSql(ObjectNode table) {
    String name = quoted(table.path("name").asText());
    StringJoiner parts = new StringJoiner(",\n", "CREATE TABLE " + name + " (\n", "\n);");
    StringBuilder comments =
        new StringBuilder(comment("TABLE", name, Marker.add(table.path("comment").asText(""))));
    for (JsonNode column : table.path("columns")) {
      String columnName = column.path("name").asText();
      parts.add(definition(columnName, column));
      comments.append(columnComment(name, columnName, column.path("comment").asText("")));
    }
    table.path("indexes").forEach(index -> parts.add(keySql(index, true)));
    Rejection.check(table.path("properties").isEmpty(), "Properties are not supported yet");
    return parts.toString() + comments;
  }

  @Override
  String alterSql(String name, JsonNode updates, Supplier<ObjectNode> before) {
    ObjectNode table = before.get();
    return updates
        .valueStream()
        .map(update -> alterSql(name, update, table))
        .collect(Collectors.joining());
  }

  private String alterSql(String name, JsonNode update, ObjectNode table) {
    // Gravitino quotes the table's name in some statements only.
    String bare = "ALTER TABLE " + name + " ";
    String safe = "ALTER TABLE " + quoted(name) + " ";
    String field = field(update);
    String column = quoted(field);
    return switch (update.path("@type").asText()) {
      case "addColumn" -> {
        Rejection.check(
            update.path("position").isMissingNode()
                || update.path("position").asText().equalsIgnoreCase("default"),
            "PostgreSQL does not support column position in Gravitino.");
        yield bare
            + ("ADD COLUMN " + definition(field, update) + ";")
            + columnComment(quoted(name), field, update.path("comment").asText(""));
      }
      case "renameColumn" ->
          bare + "RENAME " + column + " TO " + quoted(update.path("newFieldName").asText()) + ";";
      case "deleteColumn" -> deletes(update, table) ? safe + "DROP COLUMN " + column + ";" : "";
      case "updateColumnType" -> {
        column(table, field);
        yield bare + "ALTER " + column + " TYPE " + typeSql(update.path("newType")) + ";";
      }
      case "updateColumnDefaultValue" ->
          bare + "ALTER " + column + " SET" + Defaults.clause(update.path("newDefaultValue")) + ";";
      case "updateColumnNullability" ->
          safe
              + "ALTER "
              + column
              + (newNullability(update, table) ? " DROP" : " SET")
              + " NOT NULL;";
      case "updateColumnComment" ->
          comment("COLUMN", quoted(name) + "." + column, update.path("newComment").asText());
      case "updateComment" ->
          comment("TABLE", quoted(name), Marker.add(update.path("newComment").asText()));
      case "updateColumnPosition" ->
          throw Rejection.illegal("PostgreSQL does not support column position.");
      case "setProperty" -> throw Rejection.illegal("Set property is not supported yet");
      default -> throw unknownUpdate(update);
    };
  }

  private String definition(String name, JsonNode column) {
    String type = typeSql(column.path("type"));
    boolean identity = column.path("autoIncrement").asBoolean();
    Rejection.check(
        !identity || TypeName.of(column.path("type")).canAutoIncrement(),
        "Unsupported auto-increment , column: " + name + ", type: " + type);
    return quoted(name)
        + (" " + type)
        + (identity ? " GENERATED BY DEFAULT AS IDENTITY" : "")
        + (column.path("nullable").asBoolean(true) ? " NULL" : " NOT NULL")
        + Defaults.clause(column.path("defaultValue"));
  }

  private String typeSql(JsonNode json) {
    TypeName type = TypeName.of(json);
    if (type.name().equals("external")) {
      return json.path("catalogString").asText();
    }
    if (type.name().equals("list")) {
      Rejection.check(
          !json.path("containsNull").asBoolean(true),
          "PostgreSQL doesn't support element to nullable");
      Rejection.check(
          !TypeName.of(json.path("elementType")).name().equals("list"),
          "PostgreSQL doesn't support multidimensional list internally");
      return typeSql(json.path("elementType")) + "[]";
    }
    String name = NATIVE_NAMES.get(type.name());
    if (name == null) {
      throw noSuchType(json);
    }
    return name + type.arguments();
  }

  private String columnComment(String quotedTable, String column, String text) {
    return text.isEmpty() ? "" : comment("COLUMN", quotedTable + "." + quoted(column), text);
  }

  private static String comment(String kind, String target, String text) {
    return "\nCOMMENT ON " + kind + " " + target + " IS '" + text + "';";
  }

  private Map<String, Optional<String>> schemaComments() {
    return in(
        null,
        connection -> {
          Map<String, Optional<String>> comments = new TreeMap<>();
          try (Statement statement = connection.createStatement();
              ResultSet rows =
                  statement.executeQuery(
                      "SELECT nspname, obj_description(oid, 'pg_namespace') FROM pg_namespace"
                          + " WHERE nspname !~ '^pg_' AND nspname <> 'information_schema'")) {
            while (rows.next()) {
              comments.put(rows.getString(1), Optional.ofNullable(rows.getString(2)));
            }
          }
          return comments;
        });
  }
}
