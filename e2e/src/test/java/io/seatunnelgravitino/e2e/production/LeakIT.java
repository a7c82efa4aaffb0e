package io.seatunnelgravitino.e2e.production;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Cli;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.JavaProcess;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs many jobs on one engine, and counts from outside what it still holds. */
@Tag("full")
class LeakIT {
  private static final int AT_ONCE = 20;
  private static final String OUR_THINGS =
      ".*(seatunnelgravitino\\S*(GravitinoClient|QuietConnection)|PgConnection)( .*)?";

  private final Schema schema =
      Suite.postgresql().newSchema().sql("CREATE TABLE a (id int); INSERT INTO a VALUES (1)");
  private final String job =
      Suite.job(
          "table = \"" + schema.id("a") + "\"",
          "table = \"" + schema.id("b") + "\", data_save_mode = APPEND_DATA");

  private record Held(
      Map<String, Long> threads, long sockets, long clients, long copiesOfThePlugin) {
    long threadCount() {
      return threads.values().stream().mapToLong(Long::longValue).sum();
    }
  }

  @Test
  void aThousandJobsLeaveNothingBehind() {
    assertNoGrowth("", Integer.getInteger("leak.jobs", 1000));
  }

  /** Here the nodes too load the plugin anew for each job, which is slow. */
  @Test
  void classLoadersAreFreedWhereTheEngineDoesNotCacheThem() {
    String settings =
        Build.resource("engine/seatunnel.yaml")
            .replace("classloader-cache-mode: true", "classloader-cache-mode: false")
            .replace("@CHECKPOINTS@", Build.newDirectory("checkpoints").toString());
    assertNoGrowth(" -Dseatunnel.config=" + Cli.file("seatunnel.yaml", settings), 2 * AT_ONCE);
  }

  private void assertNoGrowth(String javaOptions, int jobs) {
    Map<String, String> environment = new HashMap<>(Suite.gravitino().environment());
    // This variable wins over the command line. Soft references keep dead loaders for minutes.
    environment.put("_JAVA_OPTIONS", "-XX:SoftRefLRUPolicyMSPerMB=0" + javaOptions);
    try (Engine engine = Engine.start(Suite.home(), environment)) {
      Jobs.run(engine, job, AT_ONCE, AT_ONCE);
      Held before = held(engine);
      Jobs.run(engine, job, jobs - AT_ONCE, AT_ONCE);
      Held after = held(engine);
      System.out.printf("After %d jobs: %s%nAfter %d jobs: %s%n", AT_ONCE, before, jobs, after);
      assertThat(schema.row("SELECT count(*) FROM b")).isEqualTo(String.valueOf(jobs));
      assertThat(after.threadCount())
          .as("%s, from %s", after.threads, before.threads)
          .isLessThanOrEqualTo(before.threadCount());
      assertThat(jcmd(engine, "Thread.print"))
          .noneMatch(frame -> frame.matches(".*at io.seatunnelgravitino.(?!e2e).*"));
      assertThat(after.sockets).isLessThanOrEqualTo(before.sockets + 5);
      assertThat(after.clients).isLessThanOrEqualTo(before.clients);
      assertThat(after.copiesOfThePlugin).isLessThanOrEqualTo(before.copiesOfThePlugin + 5);
      assertThat(
              schema.row(
                  "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'seatunnel-gravitino' AND datname = current_database()"))
          .isEqualTo("0");
    }
  }

  private static Held held(Engine engine) {
    jcmd(engine, "GC.run");
    List<String> histogram = jcmd(engine, "GC.class_histogram");
    // Idle threads of the engine's pools end by themselves, a minute later.
    Map<String, Long> threads =
        Pattern.compile("\n\n")
            .splitAsStream(String.join("\n", jcmd(engine, "Thread.print")))
            .filter(
                thread ->
                    thread.startsWith("\"")
                        && !thread.contains("SynchronousQueue")
                        && !thread.contains("ForkJoinPool.awaitWork"))
            .map(thread -> thread.split("\"")[1].replaceAll("\\d+", "N"))
            // The fixed pools of the client that submits the jobs, and the JIT's, fill as they
            // like.
            .filter(
                name ->
                    !name.matches("hz\\.client_N\\.(event|internal|responsethread).*|CN Comp.*"))
            .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
    return new Held(
        threads,
        instances(histogram, ".* java.net.Socket .*"),
        instances(histogram, OUR_THINGS),
        histogram.stream()
            .filter(
                line ->
                    line.endsWith(".seatunnelgravitino.config.SchemaEvolution")
                        && !line.contains("[L"))
            .count());
  }

  private static long instances(List<String> histogram, String pattern) {
    return histogram.stream()
        .filter(line -> line.matches(pattern))
        .mapToLong(line -> Long.parseLong(line.strip().split(" +")[1]))
        .sum();
  }

  private static List<String> jcmd(Engine engine, String command) {
    ProcessBuilder jcmd =
        new ProcessBuilder(
            JavaProcess.currentJdk().resolve("bin/jcmd").toString(),
            String.valueOf(engine.pid()),
            command);
    List<String> lines = Unchecked.get(() -> jcmd.start().inputReader().lines().toList());
    assertThat(lines).hasSizeGreaterThan(1);
    return lines;
  }
}
