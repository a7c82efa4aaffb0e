package io.seatunnelgravitino.e2e.cluster;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import java.util.List;

/** A master and two workers, neither of which has room for all the readers of a job. */
final class Cluster implements AutoCloseable {
  /** Four readers, an enumerator and a committer fill both workers. */
  static final int PARALLELISM = 4;

  private static final int SLOTS = 3;

  private final Engine engine = Engine.startMaster(Suite.home(), Suite.gravitino().environment());

  Cluster() {
    engine.startWorker(SLOTS);
    engine.startWorker(SLOTS);
  }

  /** Submits a batch job from a Gravitino source to a Gravitino sink. */
  Job copy(String env, String sourceOptions, String sinkOptions) {
    return submit(
        Suite.job(sourceOptions, sinkOptions)
            .replace("BATCH", "BATCH, parallelism = " + PARALLELISM + "\n" + env));
  }

  Job submit(String job) {
    return engine.submit(job);
  }

  /** Kills the older worker, and starts another. */
  void replaceWorker() {
    engine.killWorker();
    engine.startWorker(SLOTS);
  }

  /** What each of the two living workers has logged for a job. */
  static List<String> workerLogs(Job job) {
    List<String> logs = job.nodeLogs();
    return logs.subList(logs.size() - 2, logs.size());
  }

  @Override
  public void close() {
    engine.close();
  }
}
