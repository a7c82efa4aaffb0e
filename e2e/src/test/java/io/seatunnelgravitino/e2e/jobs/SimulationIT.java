package io.seatunnelgravitino.e2e.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Postgresql;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Names;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The {@link Simulation} on PostgreSQL, MySQL and Iceberg. */
class SimulationIT {
  private static final List<Simulation.Fault> WITHOUT_KILLS =
      List.of(
          Simulation.Fault.NONE,
          Simulation.Fault.BAD_ROW,
          Simulation.Fault.TERMINATED_CONNECTIONS,
          Simulation.Fault.SAVEPOINT);

  /** A database and a user of its own, so that no other test's connections are terminated. */
  private static Map<String, Integer> simulate(
      Engine engine, List<Simulation.Fault> faults, long seed, int runs) {
    Postgresql postgresql =
        AtExit.close(((Postgresql) Suite.postgresql().database()).newDatabase());
    String user = Names.unique("u");
    Schema admin = Suite.mysql().newSchema();
    admin.sql("CREATE USER %s IDENTIFIED BY 'secret'; GRANT ALL ON *.* TO %<s".formatted(user));
    List<DatabaseCatalog> databases =
        List.of(
            DatabaseCatalog.register(Names.unique("pg"), postgresql),
            Suite.mysql().with(Map.of("jdbc-user", user, "jdbc-password", "secret")));
    Runnable terminate =
        () -> {
          postgresql.terminateConnectionsOfJobs();
          // The loop goes on past a connection that has ended by itself.
          for (String id :
              admin.rows(
                  "SELECT id FROM information_schema.processlist WHERE user = '" + user + "'")) {
            catchThrowable(() -> admin.sql("KILL " + id));
          }
        };
    try {
      Map<String, Integer> outcomes =
          new Simulation(engine, databases, terminate, "", faults).run(seed, runs);
      System.out.println("Outcomes of the simulation: " + outcomes);
      return outcomes;
    } finally {
      admin.sql("DROP USER " + user);
    }
  }

  @Test
  void aFewJobs() {
    assertThat(simulate(Suite.engine(), WITHOUT_KILLS, 1, 12)).containsKey("NONE FINISHED");
  }

  @Test
  @Tag("full")
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void manyJobsOnAClusterWhoseWorkerIsSometimesKilled() {
    List<Simulation.Fault> faults = Lists.newArrayList(Simulation.Fault.KILLED_WORKER);
    Collections.nCopies(12, WITHOUT_KILLS).forEach(faults::addAll);
    try (Engine cluster = Engine.startCluster(Suite.home(), Suite.gravitino().environment())) {
      assertThat(
              simulate(
                      cluster,
                      faults,
                      Long.getLong("simulation.seed", 2),
                      Integer.getInteger("simulation.runs", 500))
                  .keySet())
          .anyMatch(outcome -> outcome.endsWith("FINISHED, started over"));
    }
  }
}
