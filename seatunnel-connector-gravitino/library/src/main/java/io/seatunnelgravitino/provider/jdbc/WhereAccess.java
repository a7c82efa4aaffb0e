package io.seatunnelgravitino.provider.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.model.TableId;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job's {@code where} from the tables that Gravitino denies its user. The condition runs
 * with the catalog's password, and the rows that it picks, or its errors, would give them away.
 */
final class WhereAccess {
  private final GravitinoClient client;
  private final String catalog;
  private final Dialect dialect;
  private final Dialect.Lookup lookup;
  private final Set<String> checkedConditions = new HashSet<>();
  private @Nullable List<Map.Entry<String, TableId>> functions;
  private @Nullable List<TableId> tables;

  WhereAccess(GravitinoClient client, String catalog, Dialect dialect) {
    this.client = client;
    this.catalog = catalog;
    this.dialect = dialect;
    this.lookup = dialect.lookup();
  }

  /**
   * @param connection one that looks names up as the reader's does
   * @throws Refusal if the condition can reach such a table, or if that cannot be told
   */
  void check(Connection connection, String condition) throws SQLException {
    if (!checkedConditions.contains(condition)) {
      SqlNames names =
          new SqlNames(WhereClause.withoutStrings(condition, dialect.backslashEscapes()));
      names.asWritten().forEach(lookup::checkName);
      functions = functions != null ? functions : lookup.functions(connection, catalog);
      new Walk(connection).visit("it", names, lookup.searchPath(connection)::contains);
      checkedConditions.add(condition);
    }
  }

  /** Goes from one condition through the functions that it calls. */
  private final class Walk {
    private final Connection connection;

    /** Each function with the schemas that were in sight, as another caller may bring others. */
    private final Set<List<Object>> visited = new HashSet<>();

    Walk(Connection connection) {
      this.connection = connection;
    }

    private List<TableId> tables() throws SQLException {
      tables = tables != null ? tables : lookup.tables(connection, catalog);
      return tables;
    }

    private Set<String> schemas(Predicate<String> inSight) throws SQLException {
      return Stream.concat(
              tables().stream(), requireNonNull(functions).stream().map(Map.Entry::getValue))
          .map(TableId::schema)
          .distinct()
          .filter(inSight)
          .collect(Collectors.toSet());
    }

    /** A schema is in sight if it is on the search path, or if this SQL or a caller's names it. */
    void visit(String subject, SqlNames names, Predicate<String> inSightOfCaller)
        throws SQLException {
      Predicate<String> inSight = inSightOfCaller.or(names::has);
      if (names.mayReadTables()) {
        for (TableId table : tables()) {
          if (names.has(table.name()) && inSight.test(table.schema())) {
            checkTable(subject, table);
          }
        }
      }
      for (Map.Entry<String, TableId> callable : requireNonNull(functions)) {
        TableId function = callable.getValue();
        if (names.mayCall(callable.getKey())
            && inSight.test(function.schema())
            && visited.add(ImmutableList.of(function, schemas(inSight)))) {
          visit("the function " + function.name(), namesIn(function), inSight);
        }
      }
    }

    private SqlNames namesIn(TableId function) throws SQLException {
      return lookup
          .definition(connection, function)
          .map(SqlNames::ofFunction)
          .filter(names -> !names.has("execute"))
          .orElseThrow(
              () ->
                  new Refusal(
                      "there is no telling which tables the function "
                          + function.name()
                          + " reads, so Gravitino cannot be asked about them. Put the condition into a view, and read that."));
    }
  }

  private void checkTable(String subject, TableId table) {
    if (lookup.showsValuesOfOtherTables(table)) {
      throw new Refusal(
          subject + " names " + table.name() + ", which shows the values of any table.");
    }
    if (!client.load(table, Access.READ).admitsIfAllowed()) {
      throw new Refusal(
          subject + " names " + table + ", which Gravitino does not let this user read.");
    }
  }
}
