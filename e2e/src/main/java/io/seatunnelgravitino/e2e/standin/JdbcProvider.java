package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What PostgreSQL and MySQL catalogs share: tables as the JDBC driver describes them. */
abstract class JdbcProvider implements Provider {
  private static final int LONGEST_STORED_COMMENT = 256;

  private final Map<String, String> properties;
  private final Pattern legalName;
  private final String product;
  private final String quote;

  /** Tables that have loaded once. Only the first load minds a long comment. */
  private final Set<List<String>> stored = ConcurrentHashMap.newKeySet();

  /** A column as the driver reports it. */
  record NativeColumn(String type, int size, int scale, boolean generated) {}

  JdbcProvider(Map<String, String> properties, String product, String legalName, String quote) {
    this.properties = properties;
    this.product = product;
    this.legalName = Pattern.compile(legalName);
    this.quote = quote;
  }

  abstract void use(Connection connection, String schema) throws SQLException;

  abstract Rejection translate(SQLException e);

  abstract JsonNode loadedType(NativeColumn column);

  abstract JsonNode loadedDefault(NativeColumn column, String text);

  /** Adds what the driver's standard calls do not report. */
  abstract void addProperties(Connection connection, ObjectNode table) throws SQLException;

  abstract String createSql(ObjectNode table);

  /** The SQL for a request's updates; the supplier loads the table as it is before them. */
  abstract String alterSql(String name, JsonNode updates, Supplier<ObjectNode> before);

  /** Work on a connection. */
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  Connection connect(String url, Properties login) throws SQLException {
    return DriverManager.getConnection(url, login);
  }

  /** Runs work in a schema, or in none. */
  final <T> T in(@Nullable String schema, Work<T> work) {
    Properties login = new Properties();
    login.put("user", properties.getOrDefault("jdbc-user", ""));
    login.put("password", properties.getOrDefault("jdbc-password", ""));
    try (Connection connection = connect(properties.getOrDefault("jdbc-url", ""), login)) {
      if (schema != null) {
        use(connection, schema);
      }
      return work.on(connection);
    } catch (SQLException e) {
      throw translate(e);
    }
  }

  final void execute(@Nullable String schema, String sql) {
    in(
        schema,
        connection -> {
          try (Statement statement = connection.createStatement()) {
            return statement.executeUpdate(sql);
          }
        });
  }

  /** Runs a DROP, and returns false if there was nothing to drop. */
  final boolean dropped(@Nullable String schema, String sql) {
    try {
      execute(schema, sql);
      return true;
    } catch (Rejection e) {
      if (e.status == 404) {
        return false;
      }
      throw e;
    }
  }

  /** Puts quotes around a name and, like Gravitino, leaves those inside it alone. */
  final String quoted(String name) {
    return quote + name + quote;
  }

  final void checkName(String scope, String name) {
    Rejection.check(
        legalName.matcher(name).matches(),
        "The %s name '%s' is illegal. Illegal name: %s".formatted(scope, name, name));
  }

  @Override
  public List<String> list(String schema) throws Exception {
    return in(
        schema,
        connection -> {
          List<String> names = new ArrayList<>();
          String[] kinds = {"TABLE"};
          try (ResultSet tables =
              connection
                  .getMetaData()
                  .getTables(connection.getCatalog(), connection.getSchema(), null, kinds)) {
            while (tables.next()) {
              if (isIn(schema, tables)) {
                names.add(tables.getString("TABLE_NAME"));
              }
            }
          }
          return names;
        });
  }

  @Override
  public ObjectNode load(String schema, String name) {
    ObjectNode table = describe(schema, name);
    for (JsonNode column : table.path("columns")) {
      if (column.path("comment").asText().length() > LONGEST_STORED_COMMENT
          && !stored.contains(List.of(schema, name))) {
        throw Rejection.internal("Fail to import the table entity to the store.");
      }
    }
    stored.add(List.of(schema, name));
    return table;
  }

  @Override
  public void create(String schema, ObjectNode table) throws Exception {
    for (JsonNode column : table.path("columns")) {
      String name = column.path("name").asText();
      Rejection.check(
          column.path("nullable").asBoolean(true)
              || !column.path("defaultValue").equals(Defaults.nullLiteral()),
          "Column cannot be non-nullable with a null default value: " + name);
      checkName("COLUMN", name);
    }
    checkName("TABLE", table.path("name").asText());
    loadSchema(schema);
    Rejection.check(table.path("sortOrders").isEmpty(), product + " does not support sort orders");
    if (!table.path("partitioning").isEmpty()) {
      throw Rejection.unsupported("Currently we do not support Partitioning in " + product);
    }
    Rejection.check(
        table.at("/distribution/strategy").asText("none").equalsIgnoreCase("none"),
        product + " does not support distribution");
    execute(schema, createSql(Json.completeTable(table)));
  }

  @Override
  public ObjectNode alter(String schema, String name, JsonNode updates) {
    for (JsonNode update : updates) {
      switch (update.path("@type").asText()) {
        case "addColumn" -> checkName("COLUMN", field(update));
        case "renameColumn" -> checkName("COLUMN", update.path("newFieldName").asText());
        case "updateColumnDefaultValue" ->
            Rejection.check(update.has("newDefaultValue"), "\"newDefaultValue\" is required");
        default -> {}
      }
    }
    String sql = alterSql(name, updates, () -> describe(schema, name));
    if (!sql.isEmpty()) {
      execute(schema, sql);
    }
    return describe(schema, name);
  }

  @Override
  public boolean drop(String schema, String name, boolean purge) {
    if (purge) {
      throw Rejection.unsupported(
          product + " does not support purge table in Gravitino, please use drop table");
    }
    stored.remove(List.of(schema, name));
    return dropped(schema, "DROP TABLE " + quoted(name));
  }

  /** The column that an update is about. */
  final String field(JsonNode update) {
    JsonNode path =
        update.has("oldFieldName") ? update.get("oldFieldName") : update.path("fieldName");
    if (path.size() > 1) {
      throw Rejection.unsupported(product + " does not support nested column names.");
    }
    return path.path(0).asText();
  }

  static Optional<JsonNode> findColumn(JsonNode table, String name) {
    return table
        .path("columns")
        .valueStream()
        .filter(column -> column.path("name").asText().equals(name))
        .findFirst();
  }

  static ObjectNode column(JsonNode table, String name) {
    return (ObjectNode)
        findColumn(table, name)
            .orElseThrow(
                () ->
                    Rejection.missing(
                        "Column",
                        "Column %s does not exist in table %s"
                            .formatted(name, table.path("name").asText())));
  }

  /** Whether a deleteColumn update has anything to do. */
  final boolean deletes(JsonNode update, JsonNode table) {
    boolean exists = findColumn(table, field(update)).isPresent();
    Rejection.check(
        exists || update.path("ifExists").asBoolean(),
        "Delete column does not exist: " + field(update));
    return exists;
  }

  /** The nullability that an update asks for, if Gravitino allows it. */
  final boolean newNullability(JsonNode update, JsonNode table) {
    boolean nullable = update.path("nullable").asBoolean();
    JsonNode oldDefault = column(table, field(update)).path("defaultValue");
    Rejection.check(
        nullable || !oldDefault.equals(Defaults.nullLiteral()),
        "column " + field(update) + " with null default value cannot be changed to not null");
    return nullable;
  }

  /** A key as it stands in CREATE TABLE. */
  final String keySql(JsonNode index, boolean named) {
    String type = index.path("indexType").asText();
    Rejection.check(
        type.equals("PRIMARY_KEY") || type.equals("UNIQUE_KEY"),
        product + " doesn't support index : " + type);
    String name = index.path("name").asText("");
    return (named && !name.isEmpty() ? "CONSTRAINT " + quoted(name) + " " : "")
        + (type.equals("PRIMARY_KEY") ? "PRIMARY KEY " : "UNIQUE ")
        + keyColumns(index).map(this::quoted).collect(Collectors.joining(", ", "(", ")"));
  }

  static Stream<String> keyColumns(JsonNode index) {
    return index.path("fieldNames").valueStream().map(path -> path.path(0).asText());
  }

  final Rejection noSuchType(JsonNode type) {
    return Rejection.illegal(
        "Couldn't convert Gravitino type %s to %s type".formatted(TypeName.of(type), product));
  }

  static Rejection unknownUpdate(JsonNode update) {
    return Rejection.unsupported("The stand-in does not apply " + update.path("@type"));
  }

  private ObjectNode describe(String schema, String name) {
    return in(
        schema,
        connection -> {
          ObjectNode table = header(connection, schema, name);
          addColumns(connection, schema, name, table.putArray("columns"));
          addKeys(connection, name, table.putArray("indexes"));
          addProperties(connection, table);
          return table;
        });
  }

  private static ObjectNode header(Connection connection, String schema, String name)
      throws SQLException {
    try (ResultSet tables =
        connection
            .getMetaData()
            .getTables(connection.getCatalog(), connection.getSchema(), name, null)) {
      while (tables.next()) {
        if (isIn(schema, tables) && tables.getString("TABLE_NAME").equals(name)) {
          ObjectNode table = Json.object().put("name", name);
          String comment = tables.getString("REMARKS");
          return comment == null ? table : table.put("comment", Marker.remove(comment));
        }
      }
    }
    throw Rejection.missing("Table", "Table %s does not exist in %s.".formatted(name, schema));
  }

  private void addColumns(Connection connection, String schema, String name, ArrayNode columns)
      throws SQLException {
    try (ResultSet row =
        connection
            .getMetaData()
            .getColumns(connection.getCatalog(), connection.getSchema(), name, null)) {
      while (row.next()) {
        if (isIn(schema, row) && row.getString("TABLE_NAME").equals(name)) {
          describeColumn(row, columns.addObject());
        }
      }
    }
  }

  private void describeColumn(ResultSet row, ObjectNode column) throws SQLException {
    NativeColumn reported =
        new NativeColumn(
            row.getString("TYPE_NAME"),
            row.getInt("COLUMN_SIZE"),
            row.getInt("DECIMAL_DIGITS"),
            "YES".equals(row.getString("IS_GENERATEDCOLUMN")));
    boolean nullable = row.getBoolean("NULLABLE");
    column
        .put("name", row.getString("COLUMN_NAME"))
        .put("nullable", nullable)
        .put("autoIncrement", "YES".equals(row.getString("IS_AUTOINCREMENT")))
        .set("type", loadedType(reported));
    String comment = row.getString("REMARKS");
    if (comment != null && !comment.isEmpty()) {
      column.put("comment", comment);
    }
    String defaultText = row.getString("COLUMN_DEF");
    if (defaultText != null) {
      column.set("defaultValue", loadedDefault(reported, defaultText));
    } else if (nullable) {
      column.set("defaultValue", Defaults.nullLiteral());
    }
  }

  private static void addKeys(Connection connection, String table, ArrayNode indexes)
      throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String catalog = connection.getCatalog();
    String schema = connection.getSchema();
    Map<String, Map<Integer, String>> primary =
        keys(metadata.getPrimaryKeys(catalog, schema, table), "PK_NAME", "KEY_SEQ");
    Map<String, Map<Integer, String>> unique =
        keys(
            metadata.getIndexInfo(catalog, schema, table, true, false),
            "INDEX_NAME",
            "ORDINAL_POSITION");
    unique.putAll(primary);
    unique.forEach(
        (name, columns) -> {
          ArrayNode fields =
              indexes
                  .addObject()
                  .put("indexType", primary.containsKey(name) ? "PRIMARY_KEY" : "UNIQUE_KEY")
                  .put("name", name)
                  .putArray("fieldNames");
          columns.values().forEach(column -> fields.addArray().add(column));
        });
  }

  private static Map<String, Map<Integer, String>> keys(ResultSet rows, String name, String place)
      throws SQLException {
    try (rows) {
      Map<String, Map<Integer, String>> keys = new TreeMap<>();
      while (rows.next()) {
        keys.computeIfAbsent(rows.getString(name), key -> new TreeMap<>())
            .put(rows.getInt(place), rows.getString("COLUMN_NAME"));
      }
      return keys;
    }
  }

  /** The driver takes names as LIKE patterns, so it also reports those of similar schemas. */
  private static boolean isIn(String schema, ResultSet row) throws SQLException {
    return schema.equals(
        Objects.toString(row.getString("TABLE_SCHEM"), row.getString("TABLE_CAT")));
  }
}
