package io.seatunnelgravitino.e2e.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.matrix.IcebergPlace;
import io.seatunnelgravitino.e2e.support.Await;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Jobs drawn by a seed, from databases that are being written to, into targets that are being read,
 * with something going wrong at a random time. A target may only ever show its old state or one
 * true moment of its source.
 */
final class Simulation {
  /** Some of their ids are past the largest smallint. */
  private static final int ACCOUNTS = 12_000;

  private static final int RUNS_PER_BANK = 12;
  private static final String ABSENT = "absent";

  enum Fault {
    NONE,
    BAD_ROW,
    TERMINATED_CONNECTIONS,
    SAVEPOINT,
    KILLED_WORKER
  }

  /** A place for the copies. Its state is of both tables, or of the accounts alone. */
  private record Target(String name, UnaryOperator<String> id, Function<Boolean, String> state) {
    String read(boolean bothTables) {
      try {
        return state.apply(bothTables);
      } catch (RuntimeException e) {
        if (Throwables.getStackTraceAsString(e)
            .matches("(?s).*(does not exist|doesn't exist|Unknown database|NotFoundException).*")) {
          return ABSENT;
        }
        throw e;
      }
    }
  }

  private final Engine engine;
  private final List<DatabaseCatalog> databases;
  private final Runnable terminateConnections;
  private final String options;
  private final List<Fault> faults;
  private final Map<String, Integer> outcomes = new TreeMap<>();

  /**
   * @param options for each source and sink block
   * @param faults to draw from
   */
  Simulation(
      Engine engine,
      List<DatabaseCatalog> databases,
      Runnable terminateConnections,
      String options,
      List<Fault> faults) {
    this.engine = engine;
    this.databases = databases;
    this.terminateConnections = terminateConnections;
    this.options = options;
    this.faults = faults;
  }

  /** Returns how often each fault led to each end. */
  Map<String, Integer> run(long seed, int runs) {
    Random random = new Random(seed);
    for (int done = 0; done < runs; ) {
      try (Bank bank = new Bank(pick(random, databases), ACCOUNTS, random.nextLong())) {
        List<Target> used = new ArrayList<>();
        for (int i = 0; i < RUNS_PER_BANK && done < runs; i++, done++) {
          new Run("seed " + seed + ", run " + done, new Random(random.nextLong()), bank, used)
              .check();
        }
      }
    }
    return outcomes;
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Target newTarget(Random random) {
    if (random.nextInt(5) == 0) {
      IcebergPlace lake = IcebergPlace.missing();
      return new Target("Iceberg", lake::id, both -> Bank.stateOfAccounts(lake.rows("account")));
    }
    DatabaseCatalog database = pick(random, databases);
    Schema schema = database.newSchema();
    return new Target(
        database.database().provider(),
        schema::id,
        both -> schema.row(both ? Bank.STATE : Bank.STATE_OF_ACCOUNTS));
  }

  /** One job. */
  private final class Run {
    private final Random random;
    private final Bank bank;
    private final Target target;
    private final Fault fault;
    private final boolean bothTables;
    private final String text;
    private final String label;

    Run(String name, Random random, Bank bank, List<Target> used) {
      this.random = random;
      this.bank = bank;
      fault = pick(random, faults);
      boolean fresh = used.isEmpty() || random.nextInt(3) == 0;
      target = fresh ? newTarget(random) : pick(random, used);
      // A bad row's job makes its table with a type that is too small.
      if (fresh && fault != Fault.BAD_ROW) {
        used.add(target);
      }
      boolean transform = random.nextInt(4) == 0;
      bothTables = !transform && !target.name.equals("Iceberg");
      // Keys change, so only into a new table does adding rows make a copy.
      String mode =
          fresh && random.nextBoolean()
              ? ""
              : random.nextInt(3) == 0
                  ? "schema_save_mode = RECREATE_SCHEMA"
                  : "data_save_mode = DROP_DATA";
      text =
          """
          env { job.mode = BATCH, parallelism = %d, job.retry.times = %s
          %s }
          source { Gravitino { %s tables = ["%s"], direct_copy = %b
          %s } }
          %s
          sink { Gravitino { %s table = "%s"
          %s } }"""
              .formatted(
                  1 + random.nextInt(3),
                  fault == Fault.KILLED_WORKER
                      ? "20, job.retry.interval.seconds = 2"
                      : fault == Fault.BAD_ROW ? "1" : "3",
                  random.nextBoolean()
                      ? "checkpoint.interval = " + (100 + random.nextInt(300))
                      : "",
                  options,
                  bank.schema.id(bothTables ? "*" : "account"),
                  random.nextInt(4) > 0,
                  fault == Fault.BAD_ROW
                      ? "table_overrides { account { column_types { id = short } } }"
                      : "",
                  transform ? "transform { Sql { query = \"select id, balance from dual\" } }" : "",
                  options,
                  target.id.apply(bothTables ? "${table_name}" : "account"),
                  mode);
      label = name + ", " + fault + ", into " + target.name + ":\n" + text;
    }

    void check() {
      int start = bank.now();
      String old = target.read(bothTables);
      // A missing table is created before its rows come.
      String oldOrEmpty =
          old.equals(ABSENT)
              ? (bothTables ? "0|0|" : "") + target.read(false).replace(ABSENT, "0|0|0")
              : old;
      Set<String> seen = ConcurrentHashMap.newKeySet();
      AtomicBoolean ended = new AtomicBoolean();
      CompletableFuture<?> reader =
          CompletableFuture.runAsync(
              () -> {
                while (!ended.get()) {
                  seen.add(target.read(bothTables));
                  Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(bothTables ? 40 : 120));
                }
              },
              task -> new Thread(task).start());
      JobResult result;
      try {
        result = runJob();
      } finally {
        ended.set(true);
      }
      reader.join();

      String last = target.read(bothTables);
      seen.add(last);
      // A lake recreates a table in two steps.
      seen.removeIf(
          state ->
              state.equals(old)
                  || state.equals(oldOrEmpty)
                  || (state.equals(ABSENT)
                      && !last.equals(ABSENT)
                      && target.name.equals("Iceberg")
                      && text.contains("RECREATE")));
      assertThat(seen)
          .as(label)
          .hasSizeLessThanOrEqualTo(result.log().contains("Restore time") ? 2 : 1)
          .allMatch(state -> bank.wasTrueSince(start, state));
      if (result.succeeded()) {
        assertThat(last).as(label).matches(state -> bank.wasTrueSince(start, state));
      }
      if (fault == Fault.BAD_ROW) {
        assertThat(result.assertFailed()).as(label).contains("GRAVITINO-10");
        assertThat(seen).as(label).isEmpty();
      } else if (fault == Fault.NONE) {
        assertThat(result.error()).as(label).isEmpty();
      }
      outcomes.merge(
          fault
              + " "
              + result.status()
              + (result.log().contains("starts over") ? ", started over" : ""),
          1,
          Integer::sum);
    }

    private JobResult runJob() {
      long delay = random.nextInt(900);
      Job job = engine.submit(text);
      if (fault != Fault.NONE && fault != Fault.BAD_ROW) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(delay));
      }
      switch (fault) {
        case TERMINATED_CONNECTIONS -> terminateConnections.run();
        case KILLED_WORKER -> engine.replaceWorker();
        case SAVEPOINT -> job.trySavepoint();
        default -> {}
      }
      JobResult result = ending(job);
      return result.status().equals("SAVEPOINT_DONE") ? ending(job.restore(text)) : result;
    }

    private JobResult ending(Job job) {
      Await.until("the job ends: " + label, Duration.ofSeconds(150), job::hasEnded);
      return job.await();
    }
  }
}
