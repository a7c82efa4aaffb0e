package io.seatunnelgravitino.provider.jdbc.postgresql;

import com.google.common.collect.Lists;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.expressions.UnparsedExpression;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Tables as PostgreSQL's own catalogs describe them. */
final class PostgresMetadata implements Dialect.Metadata {
  private static final Pattern BARE_CONSTANT = Pattern.compile("-?\\d+(\\.\\d+)?|true|false");

  private static final String MONEY_SCALE = "scale(1::money::numeric)";

  /** Tells a user-defined type from another of its name: labels, attributes, or its extension. */
  private static final String TYPE_DEFINITION =
      "CASE e.typtype"
          + " WHEN 'e' THEN 'enum ' || coalesce((SELECT array_agg(enumlabel ORDER BY enumsortorder)"
          + "   FROM pg_enum WHERE enumtypid = e.oid)::text, '')"
          + " WHEN 'c' THEN 'row ' || coalesce((SELECT array_agg(format_type(atttypid, atttypmod) ORDER BY attnum)"
          + "   FROM pg_attribute WHERE attrelid = e.typrelid AND attnum > 0 AND NOT attisdropped)::text, '')"
          + " ELSE 'input ' || e.typinput::text END";

  private static final String TABLE =
      "SELECT c.oid::bigint, (SELECT description FROM pg_description"
          + "  WHERE objoid = c.oid AND classoid = 'pg_class'::regclass AND objsubid = 0),"
          + " c.relkind = 'r' AND EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid),"
          + " pg_get_partkeydef(c.oid), "
          + MONEY_SCALE
          + ", ARRAY(SELECT 'the constraint ' || conname || ': ' || pg_get_constraintdef(oid)"
          + "   FROM pg_constraint WHERE conrelid = c.oid AND contype IN ('f', 'c', 'x') ORDER BY conname)"
          + " FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace"
          + " WHERE n.nspname = ? AND c.relname = ? AND c.relkind IN ('r', 'p', 'v', 'm', 'f')";

  /** Domains are followed down to their base type. */
  private static final String COLUMNS =
      "WITH RECURSIVE base(attnum, type, typmod) AS ("
          + "  SELECT attnum, atttypid, atttypmod FROM pg_attribute"
          + "  WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped"
          + "  UNION ALL SELECT b.attnum, t.typbasetype, t.typtypmod"
          + "  FROM base b JOIN pg_type t ON t.oid = b.type AND t.typtype = 'd')"
          + " SELECT a.attname, format_type(b.type, b.typmod), a.attnotnull, a.attndims > 1 OR e.typdelim <> ',' AND e.oid <> t.oid,"
          + " pg_get_expr(d.adbin, d.adrelid), a.attidentity <> '', a.attgenerated <> '',"
          + " (SELECT description FROM pg_description"
          + "  WHERE objoid = a.attrelid AND classoid = 'pg_class'::regclass AND objsubid = a.attnum),"
          + " CASE WHEN e.typnamespace <> 'pg_catalog'::regnamespace THEN "
          + TYPE_DEFINITION
          + "  WHEN a.atttypid <> b.type THEN 'domain ' || format_type(a.atttypid, NULL)"
          + "  WHEN a.attcollation <> t.typcollation THEN 'collation ' ||"
          + "   (SELECT quote_ident(collname) FROM pg_collation WHERE oid = a.attcollation) END"
          + " FROM base b JOIN pg_type t ON t.oid = b.type AND t.typtype <> 'd'"
          + " JOIN pg_type e ON e.oid = CASE WHEN t.typlen = -1 AND t.typelem <> 0 THEN t.typelem ELSE t.oid END"
          + " JOIN pg_attribute a ON a.attrelid = ?::oid AND a.attnum = b.attnum"
          + " LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum"
          + " ORDER BY a.attnum";

  private static final String INDEXES =
      "SELECT c.relname, i.indisprimary,"
          + " i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL,"
          + " ARRAY(SELECT a.attname::text FROM unnest(i.indkey::int2[]) WITH ORDINALITY k(attnum, n)"
          + "  JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = k.attnum"
          + "  WHERE k.n <= i.indnkeyatts ORDER BY k.n)"
          + " FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid"
          + " WHERE i.indrelid = ?::oid ORDER BY i.indisprimary DESC, c.relname";

  @Override
  public Optional<TableDefinition> describe(Connection connection, TableId id) throws SQLException {
    return Sql.query(connection, TABLE, row -> table(connection, id, row), id.schema(), id.name())
        .stream()
        .findFirst();
  }

  private static TableDefinition table(Connection connection, TableId id, ResultSet table)
      throws SQLException {
    long oid = table.getLong(1);
    // The rows of inheriting tables are read with the parent's, and its keys do not bind them.
    boolean keysHold = !table.getBoolean(3);
    int moneyScale = table.getInt(5);
    List<String> leftBehind = Lists.newArrayList((String[]) table.getArray(6).getArray());
    if (table.getString(4) != null) {
      leftBehind.add("the partitioning by " + table.getString(4));
    }
    List<ColumnDefinition> columns =
        Sql.query(connection, COLUMNS, row -> column(row, moneyScale, leftBehind), oid, oid);
    List<Index> keys = new ArrayList<>();
    Sql.query(
        connection,
        INDEXES,
        row ->
            row.getBoolean(3) && keysHold
                ? keys.add(
                    Keys.of(
                        row.getBoolean(2)
                            ? Index.IndexType.PRIMARY_KEY
                            : Index.IndexType.UNIQUE_KEY,
                        row.getString(1),
                        Arrays.asList((String[]) row.getArray(4).getArray())))
                : leftBehind.add("the index " + row.getString(1)),
        oid);
    return new TableDefinition(id.name(), columns)
        .withComment(table.getString(2))
        .withIndexes(keys)
        .withLeftBehind(Lists.transform(leftBehind, line -> line.replace('\n', ' ')));
  }

  private static ColumnDefinition column(ResultSet row, int moneyScale, List<String> leftBehind)
      throws SQLException {
    String name = row.getString(1);
    String typeName = row.getString(2);
    // No list holds an array of several dimensions, so it travels as PostgreSQL prints it.
    Type type =
        row.getBoolean(4)
            ? Types.ExternalType.of(typeName)
            : PostgresTypes.typeOf(typeName, moneyScale);
    String expression = row.getString(5);
    boolean generated = row.getBoolean(7);
    boolean serial =
        expression != null
            && expression.matches("nextval\\('.*'::regclass\\)")
            && TypeKinds.isInteger(type);
    if (generated) {
      leftBehind.add("the expression that computes " + name + " (its values are copied)");
    }
    return new ColumnDefinition(name, type)
        .withOrigin(KnownDatabases.POSTGRESQL, typeName)
        .withNullable(!row.getBoolean(3))
        .withAutoIncrement(serial || row.getBoolean(6))
        .withGenerated(generated)
        .withDefault(expression == null || serial || generated ? null : defaultOf(expression, type))
        .withComment(row.getString(8))
        .withTypeDefinition(row.getString(9));
  }

  private static @Nullable Expression defaultOf(String expression, Type type) {
    Optional<String> quoted = PostgresText.quotedConstant(expression);
    if (TypeKinds.isNested(type)
        || (!quoted.isPresent() && !BARE_CONSTANT.matcher(expression).matches())) {
      return expression.startsWith("NULL::") ? null : Defaults.fromSql(expression);
    }
    String text = quoted.orElse(expression);
    try {
      return Defaults.literal(ValueText.of(type).apply(PostgresText.parser(type).apply(text)));
    } catch (Refusal | NumberFormatException notOfItsType) {
      return UnparsedExpression.of(expression);
    }
  }

  @Override
  public List<String> names(Connection connection, String schema) throws SQLException {
    return Sql.strings(
        connection,
        "SELECT c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE n.nspname = ?",
        schema);
  }

  @Override
  public Map<String, String> partitions(Connection connection, String schema) throws SQLException {
    return Sql.pairs(
        connection,
        "SELECT c.relname, r.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace"
            + " JOIN pg_class r ON r.oid = pg_partition_root(c.oid) AND r.relnamespace = n.oid"
            + " WHERE n.nspname = ? AND c.relkind IN ('r', 'p', 'f') AND (c.relispartition OR c.relkind = 'p')",
        schema);
  }

  @Override
  public List<String> dependents(Connection connection, TableId id, boolean dropping)
      throws SQLException {
    String table = new PostgresDialect().quote(id);
    return Sql.strings(
        connection,
        "SELECT conrelid::regclass::text FROM pg_constraint WHERE confrelid = ?::regclass AND conrelid <> confrelid AND conparentid = 0"
            + " UNION SELECT r.ev_class::regclass::text FROM pg_depend d JOIN pg_rewrite r ON r.oid = d.objid"
            + " WHERE ? AND d.classid = 'pg_rewrite'::regclass AND d.refobjid = ?::regclass AND r.ev_class <> d.refobjid"
            + " UNION SELECT unnest(array_remove(ARRAY[inhrelid, inhparent], ?::regclass::oid))::regclass::text FROM pg_inherits WHERE ? AND ?::regclass IN (inhrelid, inhparent)",
        table,
        dropping,
        table,
        table,
        dropping,
        table);
  }

  @Override
  public List<TableId> relatives(Connection connection, TableId id) throws SQLException {
    return PostgresInheritance.relatives(connection, id);
  }

  @Override
  public JdbcRules rules(Connection connection) throws SQLException {
    return new PostgresRules(
        Sql.pairs(
            connection,
            "SELECT format_type(e.oid, NULL), "
                + TYPE_DEFINITION
                + " FROM pg_type e LEFT JOIN pg_class r ON r.oid = e.typrelid"
                + " WHERE e.typnamespace <> 'pg_catalog'::regnamespace AND e.typtype IN ('b', 'c', 'e')"
                + " AND e.typcategory <> 'A' AND coalesce(r.relkind, 'c') = 'c'"),
        new HashSet<>(
            Sql.strings(
                connection, "SELECT word FROM pg_get_keywords() WHERE catcode IN ('R', 'T')")),
        Sql.query(connection, "SELECT " + MONEY_SCALE, row -> row.getInt(1)).get(0),
        Sql.strings(
                connection,
                "SELECT reset_val FROM pg_settings WHERE name = 'standard_conforming_strings'")
            .contains("off"));
  }
}
