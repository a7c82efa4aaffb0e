package io.seatunnelgravitino.benchmark;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.support.Build;
import java.util.ArrayList;
import java.util.List;

/** A batch job in a process of its own, as {@code seatunnel.sh -m local} runs it. */
record LocalJob(String source, String sink, int parallelism, String heap) {
  /** With these options and no others. */
  static LocalJob connector(String sourceOptions, String sinkOptions) {
    return of("Gravitino { " + sourceOptions + " }", "Gravitino { " + sinkOptions + " }");
  }

  static LocalJob connectorCopy(String sourceId, String sinkId) {
    return connector(table(sourceId), table(sinkId));
  }

  static String table(String id) {
    return "table = \"" + id + "\"";
  }

  static LocalJob of(String source, String sink) {
    return new LocalJob(source, sink, 1, "2g");
  }

  LocalJob withParallelism(int tasks) {
    return new LocalJob(source, sink, tasks, heap);
  }

  LocalJob inSmallHeap() {
    return new LocalJob(source, sink, parallelism, "512m");
  }

  Measurement run() {
    return run(Suite.home());
  }

  Measurement run(SeaTunnelHome home) {
    String text =
        "env { job.mode = BATCH, parallelism = %d }\nsource { %s }\nsink { %s }\n"
            .formatted(parallelism, source, sink);
    List<String> arguments = new ArrayList<>(List.of("-Xms256m", "-Xmx" + heap));
    arguments.addAll(home.localArguments(text, Build.newDirectory("job")));
    TimedJar.putInto(home);
    Databases.settle();
    return TimedProcess.java(arguments, Suite.gravitino().environment()).measurement();
  }
}
