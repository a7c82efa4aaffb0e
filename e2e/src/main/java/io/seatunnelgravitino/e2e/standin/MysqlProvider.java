package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A jdbc-mysql catalog. */
final class MysqlProvider extends JdbcProvider {
  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "mysql", "performance_schema", "sys");
  private static final Map<String, String> TABLE_OPTIONS =
      Map.of("engine", "ENGINE", "auto-increment-offset", "AUTO_INCREMENT");

  private volatile boolean mariaDb;

  MysqlProvider(Map<String, String> properties) {
    super(properties, "MySQL", "[\\w\\p{L}$/=-]{1,64}", "`");
  }

  /** MariaDB's information_schema quotes defaults; its SHOW statements answer like MySQL. */
  @Override
  Connection connect(String url, Properties login) throws SQLException {
    if (!mariaDb) {
      Connection connection = super.connect(url, login);
      if (!connection.getMetaData().getDatabaseProductVersion().contains("MariaDB")) {
        return connection;
      }
      connection.close();
      mariaDb = true;
    }
    login.put("useInformationSchema", "false");
    return super.connect(url, login);
  }

  @Override
  public List<String> listSchemas() {
    return in(
        null,
        connection -> {
          List<String> names = new ArrayList<>();
          try (ResultSet rows = connection.getMetaData().getCatalogs()) {
            while (rows.next()) {
              names.add(rows.getString(1));
            }
          }
          names.removeAll(SYSTEM_SCHEMAS);
          return names;
        });
  }

  @Override
  public ObjectNode loadSchema(String schema) {
    if (!listSchemas().contains(schema)) {
      throw Rejection.missing("Schema", "Database " + schema + " could not be found");
    }
    return Json.object().put("name", schema);
  }

  @Override
  public void createSchema(ObjectNode request) {
    String name = request.path("name").asText();
    checkName("SCHEMA", name);
    String comment = request.path("comment").asText("");
    if (!comment.isEmpty()) {
      throw Rejection.unsupported("Doesn't support setting schema comment: " + comment);
    }
    execute(null, "CREATE DATABASE " + quoted(name));
  }

  @Override
  public boolean dropSchema(String schema, boolean cascade) throws Exception {
    if (!cascade && listSchemas().contains(schema) && !list(schema).isEmpty()) {
      throw Rejection.internal(
          "Database " + schema + " is not empty, the value of cascade should be true.");
    }
    return dropped(null, "DROP DATABASE " + quoted(schema));
  }

  @Override
  public ObjectNode load(String schema, String name) {
    if (name.contains(".")) {
      throw Rejection.missing("Table", "Table %s does not exist in %s.".formatted(name, schema));
    }
    return super.load(schema, name);
  }

  @Override
  void use(Connection connection, String schema) throws SQLException {
    connection.setCatalog(schema);
  }

  @Override
  Rejection translate(SQLException e) {
    String reason = String.valueOf(e.getMessage());
    return switch (e.getErrorCode()) {
      case 1007 -> Rejection.exists("Schema", reason);
      case 1050 -> Rejection.exists("Table", reason);
      case 1008, 1049 -> Rejection.missing("Schema", reason);
      case 1051, 1146 -> Rejection.missing("Table", reason);
      default -> Rejection.internal(reason);
    };
  }

  @Override
  JsonNode loadedType(NativeColumn column) {
    String reported = column.type().toLowerCase(Locale.ROOT);
    String sign = reported.endsWith(" unsigned") ? " unsigned" : "";
    String name =
        switch (reported) {
          case "bit" -> column.size() == 1 ? "boolean" : "binary";
          case "tinyint", "tinyint unsigned" -> "byte" + sign;
          case "smallint", "smallint unsigned" -> "short" + sign;
          case "int", "int unsigned" -> "integer" + sign;
          case "bigint", "bigint unsigned" -> "long" + sign;
          case "decimal", "decimal unsigned" -> TypeName.decimal(column.size(), column.scale());
          case "float", "double", "date", "binary" -> reported;
          case "varchar", "char" -> reported + "(" + column.size() + ")";
          case "text" -> "string";
          case "time" -> "time" + fraction(column, "HH:mm:ss.");
          case "datetime" -> "timestamp" + fraction(column, "yyyy-MM-dd HH:mm:ss.");
          case "timestamp" -> "timestamp_tz" + fraction(column, "yyyy-MM-dd HH:mm:ss.");
          default -> null;
        };
    return name == null ? TypeName.external(column.type()) : Json.text(name);
  }

  private static String fraction(NativeColumn column, String upToFraction) {
    return "(" + Math.max(0, column.size() - upToFraction.length()) + ")";
  }

  @Override
  JsonNode loadedDefault(NativeColumn column, String text) {
    TypeName type = TypeName.of(loadedType(column));
    boolean timestamp = type.name().startsWith("timestamp");
    if (text.equalsIgnoreCase("NULL")) {
      return Defaults.nullLiteral();
    }
    if (timestamp && text.toUpperCase(Locale.ROOT).startsWith("CURRENT_TIMESTAMP")) {
      return Defaults.currentTimestamp();
    }
    // MariaDB does not flag a default as an expression, so a call is known by its look.
    if (column.generated() || (mariaDb && text.matches("\\w+\\(.*\\)|\\(.*\\)"))) {
      return Defaults.unparsed(text);
    }
    if (Set.of("varchar", "char", "string").contains(type.name())) {
      return Defaults.literal(type.toString(), text);
    }
    try {
      return Defaults.parse(type, text).orElseGet(() -> Defaults.unparsed(text));
    } catch (DateTimeException e) {
      throw timestamp
          ? Rejection.illegal("Unable to parse datetime value: " + text)
          : Rejection.internal(String.valueOf(e.getMessage()));
    }
  }

  @Override
  void addProperties(Connection connection, ObjectNode table) throws SQLException {
    ObjectNode properties = table.putObject("properties");
    try (PreparedStatement status =
        connection.prepareStatement("SHOW TABLE STATUS WHERE Name = ?")) {
      status.setString(1, table.path("name").asText());
      try (ResultSet row = status.executeQuery()) {
        row.next();
        table.put("comment", Marker.remove(row.getString("Comment")));
        for (Map.Entry<String, String> option : TABLE_OPTIONS.entrySet()) {
          String value = row.getString(option.getValue());
          if (value != null) {
            properties.put(option.getKey(), value);
          }
        }
      }
    }
  }

  @Override
  String createSql(ObjectNode table) {
    checkAutoIncrement(table);
    StringJoiner parts = new StringJoiner(",\n");
    table.path("columns").forEach(column -> parts.add(definition(column)));
    for (JsonNode index : table.path("indexes")) {
      boolean primary = index.path("indexType").asText().equals("PRIMARY_KEY");
      if (primary) {
        checkPrimaryKey(table, index);
      }
      parts.add(keySql(index, !primary));
    }
    StringBuilder options = new StringBuilder();
    Json.strings(table.withObjectProperty("properties").retain(TABLE_OPTIONS.keySet()))
        .forEach((key, value) -> options.append(" " + TABLE_OPTIONS.get(key) + " = " + value));
    return "CREATE TABLE %s (\n%s\n) COMMENT='%s'%s"
        .formatted(
            quoted(table.path("name").asText()),
            parts,
            Marker.add(table.path("comment").asText("")),
            options);
  }

  private static void checkAutoIncrement(ObjectNode table) {
    List<String> counters =
        table
            .path("columns")
            .valueStream()
            .filter(column -> column.path("autoIncrement").asBoolean())
            .map(column -> column.path("name").asText())
            .toList();
    Rejection.check(counters.size() <= 1, "Only one column can be auto-incremented.");
    Rejection.check(
        table
            .path("indexes")
            .valueStream()
            .flatMap(JdbcProvider::keyColumns)
            .toList()
            .containsAll(counters),
        "Incorrect table definition; there can be only one auto column and it must be defined as a key");
  }

  private static void checkPrimaryKey(ObjectNode table, JsonNode index) {
    for (String name : keyColumns(index).toList()) {
      String where = "Column " + name + " in the primary key ";
      JsonNode column =
          findColumn(table, name)
              .orElseThrow(() -> Rejection.illegal(where + "does not exist in the table"));
      Rejection.check(!column.path("nullable").asBoolean(), where + "must be a not null column");
    }
    Rejection.check(
        index.path("name").asText("PRIMARY").equalsIgnoreCase("PRIMARY"),
        "Primary key name must be PRIMARY in MySQL");
  }

  @Override
  String alterSql(String name, JsonNode updates, Supplier<ObjectNode> before) {
    ObjectNode table = before.get();
    String changes =
        updates
            .valueStream()
            .map(update -> change(update, table))
            .filter(change -> !change.isEmpty())
            .collect(Collectors.joining(",\n"));
    return changes.isEmpty() ? "" : "ALTER TABLE " + quoted(name) + "\n" + changes;
  }

  private String change(JsonNode update, ObjectNode table) {
    String field = field(update);
    return switch (update.path("@type").asText()) {
      case "addColumn" ->
          "ADD COLUMN "
              + definition(((ObjectNode) update).put("name", field))
              + position(update.path("position"));
      case "deleteColumn" -> deletes(update, table) ? "DROP COLUMN " + quoted(field) : "";
      case "renameColumn" -> rewrite(table, field, "name", update.path("newFieldName"));
      case "updateColumnType" -> {
        ObjectNode withoutDefault = table.deepCopy();
        column(withoutDefault, field).remove("defaultValue");
        yield rewrite(withoutDefault, field, "type", update.path("newType"));
      }
      case "updateColumnNullability" -> {
        newNullability(update, table);
        yield rewrite(table, field, "nullable", update.path("nullable"));
      }
      case "updateColumnDefaultValue" ->
          rewrite(table, field, "defaultValue", update.path("newDefaultValue"));
      case "updateColumnComment" -> rewrite(table, field, "comment", update.path("newComment"));
      case "updateComment" -> "COMMENT '" + Marker.add(update.path("newComment").asText()) + "'";
      default -> throw unknownUpdate(update);
    };
  }

  /** Gravitino restates the whole column from what it loaded, and so loses what it cannot load. */
  private String rewrite(ObjectNode table, String field, String attribute, JsonNode value) {
    ObjectNode column = column(table, field).deepCopy().set(attribute, value);
    return "CHANGE COLUMN " + quoted(field) + " " + definition(column);
  }

  private String position(JsonNode position) {
    if (position.has("after")) {
      return " AFTER " + quoted(position.path("after").asText());
    }
    return position.asText().equalsIgnoreCase("first") ? " FIRST" : "";
  }

  private String definition(JsonNode column) {
    String comment = column.path("comment").asText("");
    return quoted(column.path("name").asText())
        + (" " + typeSql(column.path("type")))
        + (column.path("nullable").asBoolean(true) ? " NULL" : " NOT NULL")
        + Defaults.clause(column.path("defaultValue"))
        + (column.path("autoIncrement").asBoolean() ? " AUTO_INCREMENT" : "")
        + (comment.isEmpty() ? "" : " COMMENT '" + comment + "'");
  }

  private String typeSql(JsonNode json) {
    TypeName type = TypeName.of(json);
    String name =
        switch (type.name()) {
          case "external" -> json.path("catalogString").asText();
          case "boolean" -> "bit";
          case "byte" -> "tinyint";
          case "short" -> "smallint";
          case "integer" -> "int";
          case "long" -> "bigint";
          case "string" -> "text";
          case "timestamp" -> "datetime";
          case "timestamp_tz" -> "timestamp";
          case "float", "double", "decimal", "date", "time", "varchar", "char", "binary" ->
              type.name();
          default -> throw noSuchType(json);
        };
    return new TypeName(name, type.arguments(), type.unsigned()).toString();
  }
}
