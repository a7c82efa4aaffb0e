package io.seatunnelgravitino.e2e;

import io.seatunnelgravitino.e2e.database.Mysql;
import io.seatunnelgravitino.e2e.database.Postgresql;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.gravitino.Gravitino;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Lazy;

/** The servers that all tests share. Each starts on first use and stops with the JVM. */
public final class Suite {
  private static final Lazy<Gravitino> GRAVITINO =
      new Lazy<>(() -> AtExit.close(Gravitino.start()));
  private static final Lazy<DatabaseCatalog> POSTGRESQL =
      new Lazy<>(() -> DatabaseCatalog.register("pg", AtExit.close(Postgresql.start())));
  private static final Lazy<DatabaseCatalog> MYSQL =
      new Lazy<>(() -> DatabaseCatalog.register("mysql", AtExit.close(Mysql.start())));
  private static final Lazy<SeaTunnelHome> HOME = installed(SeaTunnelHome.OLDEST);
  private static final Lazy<SeaTunnelHome> NEWEST_HOME = installed(SeaTunnelHome.NEWEST);
  private static final Lazy<Engine> ENGINE =
      new Lazy<>(() -> AtExit.close(Engine.start(home(), gravitino().environment())));

  private Suite() {}

  public static Gravitino gravitino() {
    return GRAVITINO.get();
  }

  /** The catalog {@code pg}. */
  public static DatabaseCatalog postgresql() {
    return POSTGRESQL.get();
  }

  /** The catalog {@code mysql}. */
  public static DatabaseCatalog mysql() {
    return MYSQL.get();
  }

  /** The oldest supported SeaTunnel, with stock connectors and the plugin. */
  public static SeaTunnelHome home() {
    return HOME.get();
  }

  /** The newest supported SeaTunnel, with the plugin and no stock connector. */
  public static SeaTunnelHome newestHome() {
    return NEWEST_HOME.get();
  }

  public static Engine engine() {
    return ENGINE.get();
  }

  /** Runs a whole job file on the shared engine. */
  public static JobResult run(String job) {
    return engine().run(job);
  }

  /** Runs a batch job from a Gravitino source to a Gravitino sink, given the options of each. */
  public static JobResult run(String sourceOptions, String sinkOptions) {
    return run(job(sourceOptions, sinkOptions));
  }

  /** Copies one table with default settings. */
  public static JobResult copy(String sourceId, String sinkId) {
    return run("table = \"" + sourceId + "\"", "table = \"" + sinkId + "\"");
  }

  /** The text of a batch job from a Gravitino source to a Gravitino sink. */
  public static String job(String sourceOptions, String sinkOptions) {
    return """
        env { job.mode = BATCH }
        source { Gravitino {
        %s
        } }
        sink { Gravitino {
        %s
        } }
        """
        .formatted(sourceOptions, sinkOptions);
  }

  private static Lazy<SeaTunnelHome> installed(String version) {
    return new Lazy<>(() -> SeaTunnelHome.assemble(version, SeaTunnelHome.DRIVERS).install());
  }
}
