package io.seatunnelgravitino.benchmark;

import io.seatunnelgravitino.benchmark.Bench.Baseline;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Many small tables, where planning and DDL take the time. */
final class ManyTableCases {
  private ManyTableCases() {}

  /** One contender's copies of the tables. A rerun goes onto its latest. */
  private static final class Copies {
    private final ManyTables tables;
    private final BiFunction<ManyTables, Schema, LocalJob> job;
    private @Nullable Schema latest;

    Copies(ManyTables tables, BiFunction<ManyTables, Schema, LocalJob> job) {
      this.tables = tables;
      this.job = job;
    }

    Measurement first() {
      return into(Suite.postgresql().newSchema());
    }

    Measurement again() {
      if (latest == null) {
        throw new NoResult("the first run failed");
      }
      tables.onEach(latest, name -> "UPDATE " + name + " SET c1 = 'stale'");
      return into(latest);
    }

    private Measurement into(Schema target) {
      Measurement measurement = job.apply(tables, target).run();
      NoResult.unlessEqual(tables.digests(tables.schema()), tables.digests(target));
      latest = target;
      return measurement;
    }
  }

  static void createAndRerun(Bench bench) {
    ManyTables tables = ManyTables.create(bench.scaled(ManyTables.USUAL_COUNT));
    Copies ours = new Copies(tables, ManyTableCases::connector);
    Copies stock = new Copies(tables, ManyTableCases::stock);
    bench.compare(
        tables.work() + ", created",
        ours::first,
        new Baseline("Stock Jdbc", Target.NO_SLOWER, stock::first));
    bench.compare(
        tables.work() + ", the same job again",
        ours::again,
        new Baseline("Stock Jdbc", Target.faster(1.5), stock::again));
  }

  static void tenTimesTheTables(Bench bench) {
    int usual = bench.scaled(ManyTables.USUAL_COUNT);
    ManyTables many = ManyTables.create(10 * usual);
    bench.compare(
        many.work() + ", created",
        new Copies(many, ManyTableCases::connector)::first,
        new Baseline(
            "Connector, a tenth of the tables",
            Target.within(10),
            new Copies(ManyTables.create(usual), ManyTableCases::connector)::first));
  }

  private static LocalJob connector(ManyTables tables, Schema to) {
    return LocalJob.connector(
        "tables = [\"" + tables.schema().id("*") + "\"]", LocalJob.table(to.id("${table_name}")));
  }

  private static LocalJob stock(ManyTables tables, Schema to) {
    String list =
        tables.names().stream()
            .map(name -> "{ " + StockJdbc.tablePath(tables.schema(), name) + " }")
            .collect(Collectors.joining(",\n", "table_list = [", "]"));
    return LocalJob.of(
        StockJdbc.source(tables.schema(), list), StockJdbc.sink(to, "${table_name}", "", ""));
  }
}
