package io.seatunnelgravitino.provider.jdbc.postgresql;

import com.google.common.collect.Sets;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Which tables a SELECT reads along with the one that it names: its partitions and heirs. */
final class PostgresInheritance {
  private static final String PARENTS_AND_CHILDREN =
      "SELECT pn.nspname, p.relname, cn.nspname, c.relname FROM pg_inherits"
          + " JOIN pg_class p ON p.oid = inhparent JOIN pg_namespace pn ON pn.oid = p.relnamespace"
          + " JOIN pg_class c ON c.oid = inhrelid JOIN pg_namespace cn ON cn.oid = c.relnamespace"
          + " WHERE p.relkind IN ('r', 'p', 'f')";

  private static final String ANCESTORS_AND_DESCENDANTS =
      "WITH RECURSIVE self AS (SELECT ?::regclass::oid AS id),"
          + " up AS (TABLE self UNION SELECT inhparent FROM pg_inherits JOIN up ON id = inhrelid),"
          + " down AS (TABLE self UNION SELECT inhrelid FROM pg_inherits JOIN down ON id = inhparent)"
          + " SELECT nspname, relname FROM (TABLE up UNION TABLE down EXCEPT TABLE self) relative"
          + " JOIN pg_class c ON c.oid = id JOIN pg_namespace n ON n.oid = relnamespace";

  private PostgresInheritance() {}

  static List<TableId> relatives(Connection connection, TableId id) throws SQLException {
    return Sql.query(
        connection,
        ANCESTORS_AND_DESCENDANTS,
        row -> new TableId(id.catalog(), row.getString(1), row.getString(2)),
        new PostgresDialect().quote(id));
  }

  /** See {@link Dialect.Reading#withoutRowsOfOthers}. */
  static Map<TableId, String> withoutRowsOfOthers(
      Connection connection, Dialect dialect, Set<TableId> tables) throws SQLException {
    String catalog = tables.iterator().next().catalog();
    MutableGraph<TableId> graph = GraphBuilder.directed().build();
    Sql.query(
        connection,
        PARENTS_AND_CHILDREN,
        row ->
            graph.putEdge(
                new TableId(catalog, row.getString(1), row.getString(2)),
                new TableId(catalog, row.getString(3), row.getString(4))));
    Map<TableId, String> conditions = new HashMap<>();
    for (TableId parent : Sets.intersection(tables, graph.nodes())) {
      String readElsewhere =
          Graphs.reachableNodes(graph, parent).stream()
              .filter(heir -> !heir.equals(parent) && tables.contains(heir))
              .flatMap(heir -> Graphs.reachableNodes(graph, heir).stream())
              .distinct()
              .map(heir -> dialect.literal(dialect.quote(heir)) + "::regclass")
              .collect(Collectors.joining(", "));
      if (!readElsewhere.isEmpty()) {
        conditions.put(parent, "tableoid NOT IN (" + readElsewhere + ")");
      }
    }
    return conditions;
  }
}
