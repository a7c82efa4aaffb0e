package io.seatunnelgravitino.benchmark;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A PostgreSQL schema of tables with 20 columns, a primary key and one row each. */
record ManyTables(Schema schema, List<String> names) {
  static final int USUAL_COUNT = 500;
  static final int COLUMNS = 20;

  static ManyTables create(int count) {
    List<String> names = IntStream.rangeClosed(1, count).mapToObj(n -> "t" + n).toList();
    ManyTables tables = new ManyTables(Suite.postgresql().newSchema(), names);
    tables.onEach(
        tables.schema,
        name ->
            """
            CREATE TABLE %1$s AS SELECT i AS id, %2$s FROM (SELECT %3$s::bigint AS i) number;
            ALTER TABLE %1$s ADD PRIMARY KEY (id)
            """
                .formatted(name, Columns.mixed(COLUMNS - 1), name.substring(1)));
    return tables;
  }

  String work() {
    return Bench.count(names.size(), "tables") + " of " + COLUMNS + " columns";
  }

  /** The digest of each of these tables, in this schema or in a copy. */
  List<String> digests(Schema place) {
    return onEach(place, Databases::digestQuery);
  }

  /** Runs SQL for each table, over one connection, and returns the first row of each query. */
  List<String> onEach(Schema place, UnaryOperator<String> sql) {
    return Unchecked.get(
        () -> {
          List<String> rows = new ArrayList<>();
          try (Connection connection = place.catalog().database().connect(place.name());
              Statement statement = connection.createStatement()) {
            for (String name : names) {
              if (statement.execute(sql.apply(name))) {
                ResultSet row = statement.getResultSet();
                row.next();
                rows.add(row.getString(1) + "|" + row.getString(2));
              }
            }
          }
          return rows;
        });
  }
}
