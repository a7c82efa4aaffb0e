package io.seatunnelgravitino.provider.jdbc.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What names stand for, by PostgreSQL's own catalogs. */
final class PostgresLookup implements Dialect.Lookup {
  private static final int MAX_NAME_BYTES = 63;
  private static final int FIRST_USER_OID = 16384;

  /** The built-in functions that run a query given as text, or read or change the server itself. */
  private static final String BUILT_IN_REACHES_OUT =
      "provolatile <> 'i' AND proname ~ '_to_xml|^(ts_stat|ts_rewrite|loread|set_config)$|^(lo|pg)_'"
          + " AND proname !~ '^pg_(sleep|size_|client_encoding|collation_for|(try_)?advisory|typeof|column_size|backend_pid|input_is_valid)'";

  /**
   * A function in SQL is read whatever it declares, as PostgreSQL does not hold it to that. Any
   * other is trusted if it is immutable, or stable and in C with one result, such as unaccent.
   */
  private static final String MAY_READ_TABLES =
      " FROM pg_proc p JOIN pg_language l ON l.oid = prolang JOIN pg_namespace n ON n.oid = pronamespace"
          + " LEFT JOIN pg_operator ON oprcode = p.oid"
          + " WHERE prorettype <> 'trigger'::regtype AND CASE WHEN p.oid < "
          + FIRST_USER_OID
          + " THEN "
          + BUILT_IN_REACHES_OUT
          + " ELSE lanname IN ('sql', 'plpgsql') OR NOT (provolatile = 'i' OR lanname = 'c' AND provolatile = 's' AND NOT proretset) END";

  private static final String DEFINITION =
      "CASE WHEN lanname IN ('sql', 'plpgsql') AND p.oid >= "
          + FIRST_USER_OID
          + " THEN concat_ws(E'\\n', array_to_string(proconfig, ' '), pg_get_expr(proargdefaults, 0),"
          + " coalesce(nullif(prosrc, ''), pg_get_functiondef(p.oid))) END";

  @Override
  public void checkName(String name) {
    if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
      throw new Refusal("PostgreSQL would cut the name " + name + ", and take it for another.");
    }
  }

  @Override
  public List<String> searchPath(Connection connection) throws SQLException {
    return Sql.strings(connection, "SELECT unnest(current_schemas(true))");
  }

  @Override
  public List<TableId> tables(Connection connection, String catalog) throws SQLException {
    return Sql.query(
        connection,
        "SELECT nspname, relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace"
            + " WHERE relkind IN ('r', 'p', 'v', 'm', 'f', 't')",
        row -> new TableId(catalog, row.getString(1), row.getString(2)));
  }

  @Override
  public boolean showsValuesOfOtherTables(TableId table) {
    return table.schema().startsWith("pg_")
        && table.name().matches("pg_(stats|statistic|toast|largeobject|stat_activity).*");
  }

  @Override
  public List<Map.Entry<String, TableId>> functions(Connection connection, String catalog)
      throws SQLException {
    return Sql.query(
        connection,
        "SELECT DISTINCT unnest(array_remove(ARRAY[proname, oprname], NULL)), nspname, proname"
            + MAY_READ_TABLES,
        row ->
            Maps.immutableEntry(
                row.getString(1), new TableId(catalog, row.getString(2), row.getString(3))));
  }

  @Override
  public Optional<String> definition(Connection connection, TableId function) throws SQLException {
    List<String> overloads =
        Sql.strings(
            connection,
            "SELECT " + DEFINITION + MAY_READ_TABLES + " AND nspname = ? AND proname = ?",
            function.schema(),
            function.name());
    return overloads.contains(null) ? Optional.empty() : Optional.of(String.join("\n", overloads));
  }
}
