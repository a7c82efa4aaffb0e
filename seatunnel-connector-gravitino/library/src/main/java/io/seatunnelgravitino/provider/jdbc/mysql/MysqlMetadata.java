package io.seatunnelgravitino.provider.jdbc.mysql;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.seatunnelgravitino.convert.KnownDatabases;
import io.seatunnelgravitino.convert.value.ValueText;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.JdbcRules;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.expressions.UnparsedExpression;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Tables as {@code information_schema} describes them. */
final class MysqlMetadata implements Dialect.Metadata {
  /** Some servers compare these names ignoring case, so a second, exact comparison follows. */
  private static final String OF_TABLE =
      " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?"
          + " AND (@@lower_case_table_names <> 0 OR CAST(TABLE_NAME AS BINARY) = CAST(? AS BINARY))";

  private static final Pattern KEPT_ATTRIBUTE = Pattern.compile("(?i)on update \\S+|invisible");

  /** A table property: the columns of all its indexes, plain ones included, one to a line. */
  private static final String INDEXED_COLUMNS = "indexed-columns";

  /** The name and engine of a schema's tables that have no transactions. */
  static final String WITHOUT_TRANSACTIONS =
      "SELECT TABLE_NAME, ENGINE FROM information_schema.TABLES WHERE TABLE_SCHEMA = ?"
          + " AND ENGINE IN (SELECT ENGINE FROM information_schema.ENGINES WHERE TRANSACTIONS = 'NO')";

  static boolean isIndexed(TableDefinition table, String column) {
    return Arrays.asList(table.properties().getOrDefault(INDEXED_COLUMNS, "").split("\n"))
        .contains(column);
  }

  @Override
  public Optional<TableDefinition> describe(Connection connection, TableId id) throws SQLException {
    // No name in MySQL has an emoji, and MySQL 8 fails on comparing with one.
    if (id.toString().codePoints().anyMatch(Character::isSupplementaryCodePoint)) {
      return Optional.empty();
    }
    Object[] table = {id.schema(), id.name(), id.name()};
    return Sql.query(
            connection,
            "SELECT IF(TABLE_TYPE = 'VIEW', '', TABLE_COMMENT), TABLE_COLLATION, CREATE_OPTIONS, VERSION()"
                + " FROM information_schema.TABLES"
                + OF_TABLE,
            row -> table(connection, id, row, table),
            table)
        .stream()
        .findFirst();
  }

  private static TableDefinition table(
      Connection connection, TableId id, ResultSet row, Object[] table) throws SQLException {
    boolean mariaDb = row.getString(4).contains("MariaDB");
    List<String> leftBehind =
        Sql.strings(
            connection,
            "SELECT CONCAT('the ', LOWER(CONSTRAINT_TYPE), ' constraint ', CONSTRAINT_NAME) FROM information_schema.TABLE_CONSTRAINTS"
                + OF_TABLE
                + " AND CONSTRAINT_TYPE IN ('FOREIGN KEY', 'CHECK')",
            table);
    if (Strings.nullToEmpty(row.getString(3)).contains("partitioned")) {
      leftBehind.add("the partitioning");
    }
    List<ColumnDefinition> columns =
        Sql.query(
            connection,
            "SELECT COLUMN_NAME, COLUMN_TYPE, CHARACTER_SET_NAME, COLLATION_NAME, IS_NULLABLE, COLUMN_DEFAULT, EXTRA, COLUMN_COMMENT"
                + " FROM information_schema.COLUMNS"
                + OF_TABLE
                + " ORDER BY ORDINAL_POSITION",
            column -> column(column, mariaDb, leftBehind),
            table);
    Set<String> indexed = new TreeSet<>();
    List<Index> keys = keys(connection, table, indexed, leftBehind);
    return new TableDefinition(id.name(), columns)
        .withComment(row.getString(1))
        .withProperties(
            ImmutableMap.of(
                "collation",
                Strings.nullToEmpty(row.getString(2)),
                INDEXED_COLUMNS,
                String.join("\n", indexed)))
        .withIndexes(keys)
        .withLeftBehind(leftBehind);
  }

  private static ColumnDefinition column(ResultSet row, boolean mariaDb, List<String> leftBehind)
      throws SQLException {
    String name = row.getString(1);
    String typeName =
        row.getString(2).replaceFirst(" /\\*.*\\*/$", "")
            + (row.getString(3) == null
                ? ""
                : " CHARACTER SET " + row.getString(3) + " COLLATE " + row.getString(4));
    Type type =
        MysqlType.parse(typeName).map(MysqlType::type).orElse(Types.ExternalType.of(typeName));
    String extra = Strings.nullToEmpty(row.getString(7));
    boolean generated = extra.matches("(?i).*(virtual|stored) generated.*");
    List<String> attributes = new ArrayList<>();
    for (Matcher found = KEPT_ATTRIBUTE.matcher(extra); found.find(); ) {
      attributes.add(found.group().toUpperCase(Locale.ROOT));
      leftBehind.add(Iterables.getLast(attributes) + " of " + name);
    }
    if (generated) {
      leftBehind.add("the expression that computes " + name + " (its values are copied)");
    }
    String value = row.getString(6);
    return new ColumnDefinition(name, type)
        .withOrigin(KnownDatabases.MYSQL, typeName)
        .withNullable(row.getString(5).equals("YES"))
        .withAutoIncrement(extra.contains("auto_increment"))
        .withGenerated(generated)
        .withDefault(
            value == null
                ? null
                : mariaDb ? mariaDbDefault(value, type) : mysqlDefault(value, type, extra))
        .withComment(row.getString(8))
        .withTypeDefinition(attributes.isEmpty() ? null : String.join(" ", attributes));
  }

  /** MySQL prints a constant bare, and marks an expression in another column. */
  private static Expression mysqlDefault(String value, Type type, String extra) {
    return extra.contains("DEFAULT_GENERATED") ? Defaults.fromSql(value) : constant(value, type);
  }

  /** MariaDB prints SQL. */
  private static @Nullable Expression mariaDbDefault(String value, Type type) {
    if (value.matches("(?s)'([^'\\\\]|''|\\\\\\\\)*+'")) {
      return constant(
          value.substring(1, value.length() - 1).replace("''", "'").replace("\\\\", "\\"), type);
    }
    if (value.equals("NULL")) {
      return null;
    }
    return value.matches("-?[\\d.]+(e-?\\d+)?|b'[01]'")
        ? constant(value, type)
        : Defaults.fromSql(value);
  }

  private static Expression constant(String text, Type type) {
    try {
      // Bytes are cut at a zero, and a question mark may stand for a character that was not
      // printable.
      if (TypeKinds.isBytes(type) || text.contains("?")) {
        return UnparsedExpression.of("'" + text + "'");
      }
      String plain = type instanceof Types.BooleanType ? text.replaceAll("[b']", "") : text;
      return Defaults.literal(ValueText.of(type).apply(MysqlReading.parser(type).apply(plain)));
    } catch (Refusal | NumberFormatException zeroDateOrTheLike) {
      return UnparsedExpression.of("'" + text + "'");
    }
  }

  private static List<Index> keys(
      Connection connection, Object[] table, Set<String> indexed, List<String> leftBehind)
      throws SQLException {
    Map<String, List<String>> parts = new LinkedHashMap<>();
    Sql.query(
        connection,
        "SELECT INDEX_NAME, IF(NON_UNIQUE, NULL, COLUMN_NAME), COLUMN_NAME FROM information_schema.STATISTICS"
            + OF_TABLE
            + " ORDER BY INDEX_NAME <> 'PRIMARY', INDEX_NAME, SEQ_IN_INDEX",
        row -> {
          indexed.add(Strings.nullToEmpty(row.getString(3)));
          return parts
              .computeIfAbsent(row.getString(1), name -> new ArrayList<>())
              .add(row.getString(2));
        },
        table);
    List<Index> keys = new ArrayList<>();
    parts.forEach(
        (name, columns) -> {
          if (columns.contains(null)) {
            leftBehind.add("the index " + name);
          } else {
            keys.add(
                Keys.of(
                    name.equals("PRIMARY")
                        ? Index.IndexType.PRIMARY_KEY
                        : Index.IndexType.UNIQUE_KEY,
                    name,
                    columns));
          }
        });
    return keys;
  }

  @Override
  public List<String> names(Connection connection, String schema) throws SQLException {
    return Sql.strings(
        connection,
        "SELECT TABLE_NAME FROM information_schema.TABLES WHERE TABLE_SCHEMA = ?",
        schema);
  }

  /** MySQL's partitions are no tables. */
  @Override
  public Map<String, String> partitions(Connection connection, String schema) {
    return ImmutableMap.of();
  }

  @Override
  public List<String> dependents(Connection connection, TableId id, boolean dropping)
      throws SQLException {
    return Sql.strings(
        connection,
        "SELECT DISTINCT CONCAT(CONSTRAINT_SCHEMA, '.', TABLE_NAME) FROM information_schema.REFERENTIAL_CONSTRAINTS"
            + " WHERE UNIQUE_CONSTRAINT_SCHEMA = ? AND REFERENCED_TABLE_NAME = ?"
            + " AND NOT (CONSTRAINT_SCHEMA = UNIQUE_CONSTRAINT_SCHEMA AND TABLE_NAME = REFERENCED_TABLE_NAME)",
        id.schema(),
        id.name());
  }

  @Override
  public List<TableId> relatives(Connection connection, TableId id) {
    return ImmutableList.of();
  }

  @Override
  public JdbcRules rules(Connection connection) throws SQLException {
    return new MysqlRules(
        new HashSet<>(
            Sql.strings(connection, "SELECT COLLATION_NAME FROM information_schema.COLLATIONS")),
        !Sql.strings(connection, "SELECT @@GLOBAL.sql_mode")
            .get(0)
            .contains("NO_BACKSLASH_ESCAPES"));
  }
}
