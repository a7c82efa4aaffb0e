package io.seatunnelgravitino.benchmark;

import static io.seatunnelgravitino.benchmark.StockJdbc.BATCH_ROWS;
import static io.seatunnelgravitino.benchmark.StockJdbc.BEST;
import static io.seatunnelgravitino.benchmark.StockJdbc.COPY;

import io.seatunnelgravitino.benchmark.Bench.Baseline;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Login;
import io.seatunnelgravitino.e2e.database.Postgresql;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One large table from a database to a database. */
final class DatabaseCases {
  private DatabaseCases() {}

  /** A source table, and where and how its copies are checked. Closing drops the table. */
  private record Route(
      Schema from,
      int rows,
      Supplier<Schema> targets,
      Function<Schema, String> digest,
      String expected)
      implements AutoCloseable {

    static Route inPostgresql(Schema from, int rows) {
      return new Route(
          from, rows, Suite.postgresql()::newSchema, Databases::digest, Databases.digest(from));
    }

    static Route ofOrders(int rows) {
      return inPostgresql(Orders.inPostgresql(rows), rows);
    }

    static Route across(Schema orders, int rows, Supplier<Schema> targets) {
      return new Route(orders, rows, targets, Orders::digest, Orders.digest(orders));
    }

    Route into(Supplier<Schema> otherTargets) {
      return new Route(from, rows, otherTargets, digest, expected);
    }

    String work(String what) {
      return Bench.count(rows, "rows") + ", " + what;
    }

    LocalJob connector(Schema to) {
      return LocalJob.connectorCopy(from.id(Databases.TABLE), to.id(Databases.TABLE));
    }

    LocalJob stock(Schema to, String howToWrite) {
      return StockJdbc.best(from, to, rows, BATCH_ROWS, howToWrite);
    }

    Supplier<Measurement> checked(Function<Schema, Measurement> run) {
      return () -> Databases.checked(targets.get(), run, digest, expected);
    }

    Supplier<Measurement> job(Function<Schema, LocalJob> job) {
      return checked(to -> job.apply(to).run());
    }

    @Override
    public void close() {
      Databases.drop(from);
    }
  }

  static void postgresql(Bench bench) {
    try (Route route = Route.ofOrders(bench.scaled(Orders.USUAL_ROWS))) {
      bench.compare(
          route.work("PostgreSQL to a new PostgreSQL table"),
          route.job(route::connector),
          new Baseline(BEST, Target.faster(2), route.job(to -> route.stock(to, COPY))),
          new Baseline(
              "Stock Jdbc by default",
              Target.faster(4),
              route.job(to -> StockJdbc.byDefault(route.from(), to))),
          new Baseline(
              "`psql` COPY pipe", Target.NONE, route.checked(to -> psqlPipe(route.from(), to))));
    }
  }

  private static Measurement psqlPipe(Schema from, Schema to) {
    if (Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .noneMatch(folder -> Files.isExecutable(Path.of(folder, "psql")))) {
      throw new NoResult("psql is not installed");
    }
    Databases.createLike(from, to);
    Databases.settle();
    Login login = ((Postgresql) from.catalog().database()).login();
    String pipe =
        "psql -X -c 'COPY %s.t TO STDOUT' | psql -X -c 'COPY %s.t FROM STDIN'"
            .formatted(from.name(), to.name());
    Map<String, String> environment =
        Map.of(
            "PGHOST", login.host(),
            "PGPORT", String.valueOf(login.port()),
            "PGUSER", login.user(),
            "PGPASSWORD", login.password(),
            "PGDATABASE", StockJdbc.database(from));
    // The memory would be the shell's.
    return new Measurement(
        TimedProcess.run(List.of("sh", "-c", pipe), environment).measurement().seconds(), 0);
  }

  static void tenMillion(Bench bench) {
    try (Route route = Route.ofOrders(bench.scaled(5 * Orders.USUAL_ROWS))) {
      bench.compare(
          route.work("PostgreSQL to a new PostgreSQL table, 512 MB heap"),
          route.job(to -> route.connector(to).inSmallHeap()),
          new Baseline(
              BEST, Target.faster(3), route.job(to -> route.stock(to, COPY).inSmallHeap())));
    }
  }

  static void tenTimesTheRows(Bench bench) {
    int usual = bench.scaled(Orders.USUAL_ROWS);
    try (Route small = Route.ofOrders(usual);
        Route large = Route.ofOrders(10 * usual)) {
      bench.compare(
          large.work("PostgreSQL to a new PostgreSQL table, 512 MB heap"),
          large.job(to -> large.connector(to).inSmallHeap()),
          new Baseline(
              "Connector, a tenth of the rows",
              Target.within(10),
              small.job(to -> small.connector(to).inSmallHeap())));
    }
  }

  static void mysqlToPostgresql(Bench bench) {
    int rows = bench.scaled(Orders.USUAL_ROWS);
    try (Route route = Route.across(Orders.inMysql(rows), rows, Suite.postgresql()::newSchema)) {
      twiceAsFast(bench, route, "MySQL to a new PostgreSQL table", COPY);
    }
  }

  static void postgresqlToMysql(Bench bench) {
    int rows = bench.scaled(Orders.USUAL_ROWS);
    try (Route route = Route.across(Orders.inPostgresql(rows), rows, Suite.mysql()::newSchema)) {
      twiceAsFast(bench, route, "PostgreSQL to a new MySQL table", StockJdbc.INSERT);
    }
  }

  /** One row in ten is out of date, so that a job which wrote nothing would be found out. */
  static void upsertIntoPostgresql(Bench bench) {
    try (Route route = Route.ofOrders(bench.scaled(Orders.USUAL_ROWS))) {
      String fill =
          """
          CREATE TABLE t AS
          SELECT id, customer, name, amount, placed_at, coalesce(note, 'stale') AS note FROM %s.t;
          ALTER TABLE t ADD PRIMARY KEY (id)
          """
              .formatted(route.from().name());
      twiceAsFast(
          bench,
          route.into(() -> Suite.postgresql().newSchema().sql(fill).sql("VACUUM ANALYZE t")),
          "PostgreSQL onto a full PostgreSQL table",
          StockJdbc.UPSERT);
    }
  }

  static void upsertIntoMysql(Bench bench) {
    int rows = bench.scaled(Orders.USUAL_ROWS);
    Supplier<Schema> full =
        () -> Orders.inMysql(rows).sql("UPDATE t SET note = 'stale' WHERE note IS NULL");
    try (Route route = Route.across(Orders.inPostgresql(rows), rows, full)) {
      twiceAsFast(bench, route, "PostgreSQL onto a full MySQL table", StockJdbc.UPSERT);
    }
  }

  private static void twiceAsFast(Bench bench, Route route, String what, String howToWrite) {
    bench.compare(
        route.work(what),
        route.job(route::connector),
        new Baseline(BEST, Target.faster(2), route.job(to -> route.stock(to, howToWrite))));
  }

  static void shape(Bench bench, Shape shape) {
    int rows = bench.scaled(shape.rows());
    try (Route route = Route.inPostgresql(shape.generate(rows), rows)) {
      bench.compare(
          route.work(shape.description()),
          route.job(route::connector),
          new Baseline(BEST, Target.NONE, route.job(to -> shape.stock(route.from(), to, rows))));
    }
  }

  static void parallelism(Bench bench) {
    try (Route route = Route.ofOrders(bench.scaled(Orders.USUAL_ROWS))) {
      bench.compare(
          route.work("parallelism 4"),
          route.job(to -> route.connector(to).withParallelism(4)),
          new Baseline("Connector, parallelism 1", Target.NONE, route.job(route::connector)),
          new Baseline(
              "Tuned stock Jdbc, parallelism 1",
              Target.NONE,
              route.job(to -> route.stock(to, COPY).withParallelism(1))),
          new Baseline(
              "Tuned stock Jdbc, parallelism 4",
              Target.NONE,
              route.job(to -> route.stock(to, COPY).withParallelism(4))));
    }
  }
}
