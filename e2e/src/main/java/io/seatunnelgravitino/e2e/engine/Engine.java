package io.seatunnelgravitino.e2e.engine;

import io.seatunnelgravitino.e2e.support.Await;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A long-lived Zeta engine that takes jobs as HOCON text, several at a time. */
public final class Engine implements AutoCloseable {
  private static final AtomicLong JOB_IDS = new AtomicLong(1000);

  private final SeaTunnelHome home;
  private final Map<String, String> environment;
  private final Path directory = Build.newDirectory("engine");
  private final Path checkpoints;
  private final int masterPort = Loopback.freePort();
  private final int commandPort = Loopback.freePort();
  private final List<JavaProcess> nodes = new CopyOnWriteArrayList<>();

  private Engine(
      SeaTunnelHome home,
      Map<String, String> environment,
      String role,
      @Nullable Path checkpoints) {
    this.home = home;
    this.environment = environment;
    this.checkpoints = checkpoints == null ? directory.resolve("checkpoints") : checkpoints;
    startNode(role, masterPort, NodeConfig.ANY_NUMBER_OF_SLOTS);
  }

  /** One process that is master and worker. */
  public static Engine start(SeaTunnelHome home, Map<String, String> environment) {
    return new Engine(home, environment, "both", null);
  }

  /** A master that runs no tasks, and one worker. */
  public static Engine startCluster(SeaTunnelHome home, Map<String, String> environment) {
    Engine cluster = startMaster(home, environment);
    cluster.startWorker();
    return cluster;
  }

  /** A master that runs no tasks, and has no worker yet. */
  public static Engine startMaster(SeaTunnelHome home, Map<String, String> environment) {
    return new Engine(home, environment, "master", null);
  }

  /** A new process, master and worker, on this engine's home and checkpoints. Close this first. */
  public Engine startSuccessor() {
    return new Engine(home, environment, "both", checkpoints);
  }

  public void startWorker() {
    startWorker(NodeConfig.ANY_NUMBER_OF_SLOTS);
  }

  /**
   * Starts a worker with room for only so many tasks. The engine places tasks at random, so this is
   * the way to make a job spread. A job takes a slot for each reader, one for its enumerator and
   * one for its committer, if it has one.
   */
  public void startWorker(int slots) {
    startNode("worker", Loopback.freePort(), slots);
  }

  /** Kills the worker that has been running longest. */
  public void killWorker() {
    nodes.stream().skip(1).filter(JavaProcess::isAlive).findFirst().orElseThrow().close();
  }

  /**
   * Kills the worker, and returns once the master can give tasks to a new one. A job must have been
   * submitted, since the master registers no worker before that.
   */
  public void replaceWorker() {
    killWorker();
    int port = Loopback.freePort();
    startNode("worker", port, NodeConfig.ANY_NUMBER_OF_SLOTS);
    Await.until(
        "the master knows the new worker",
        Duration.ofMinutes(1),
        () -> nodes.get(0).output().contains("new worker register: [127.0.0.1]:" + port));
  }

  /** Runs a job to its end. */
  public JobResult run(String job) {
    return submit(job).await();
  }

  /** Returns once the job is submitted, or was refused. */
  public Job submit(String job) {
    return new Job(this, JOB_IDS.incrementAndGet(), "submit", job);
  }

  /** Holds the job files, each node's log and the checkpoints. */
  public Path directory() {
    return directory;
  }

  public URI restUri() {
    return Loopback.uri(masterPort).resolve("/hazelcast/rest/maps/");
  }

  /** The master's process. */
  public long pid() {
    return nodes.get(0).pid();
  }

  @Override
  public void close() {
    nodes.forEach(JavaProcess::close);
  }

  Path write(long id, String job) {
    return Unchecked.get(() -> Files.writeString(directory.resolve(id + ".conf"), job));
  }

  List<Path> logs() {
    return nodes.stream().map(JavaProcess::outputFile).toList();
  }

  HttpResponse<String> send(String command, long id, String argument) {
    HttpRequest request =
        HttpRequest.newBuilder(Loopback.uri(commandPort).resolve("/" + command + "/" + id))
            .timeout(Duration.ofMinutes(10))
            .POST(HttpRequest.BodyPublishers.ofString(argument))
            .build();
    return Unchecked.get(
        () -> Loopback.client().send(request, HttpResponse.BodyHandlers.ofString()));
  }

  private void startNode(String role, int port, int slots) {
    Path folder =
        Unchecked.get(() -> Files.createDirectory(directory.resolve("node" + nodes.size())));
    // By name, since the engine's classes that it needs are not on the tests' class path.
    String main = Engine.class.getPackageName() + ".EngineNode";
    JavaProcess node =
        home.start(
            new NodeConfig(folder, port, masterPort, checkpoints, slots),
            List.of(Build.CLASSES),
            List.of(main, role, String.valueOf(commandPort)),
            environment);
    nodes.add(node);
    Await.until(
        "the engine is up; see " + node.outputFile(),
        Duration.ofMinutes(3),
        () -> {
          String output = node.output();
          if (!node.isAlive() || output.contains("Exception in thread \"main\"")) {
            throw new AssertionError("The engine did not start:\n" + output);
          }
          return output.contains(EngineNode.READY);
        });
  }
}
