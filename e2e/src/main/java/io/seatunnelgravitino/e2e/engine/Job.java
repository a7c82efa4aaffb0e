package io.seatunnelgravitino.e2e.engine;

import io.seatunnelgravitino.e2e.support.Await;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** A job that was handed to an {@link Engine}. */
public final class Job implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Set<String> ENDED =
      Set.of("FINISHED", "FAILED", "CANCELED", "SAVEPOINT_DONE", "UNKNOWABLE");

  private final Engine engine;
  private final long id;
  private final Map<Path, Long> logOffsets = new HashMap<>();

  /** Why the job could not even be submitted. */
  private final Optional<String> refusal;

  Job(Engine engine, long id, String command, String text) {
    this.engine = engine;
    this.id = id;
    engine.logs().forEach(log -> logOffsets.put(log, log.toFile().length()));
    HttpResponse<String> answer = engine.send(command, id, engine.write(id, text).toString());
    this.refusal = answer.statusCode() == 200 ? Optional.empty() : Optional.of(answer.body());
  }

  public JobResult await() {
    if (refusal.isPresent()) {
      return new JobResult("FAILED", refusal.get(), log());
    }
    String[] statusAndError = ask("await").split("\n", 2);
    return new JobResult(statusAndError[0], statusAndError[1], log());
  }

  /** The engine's word for it: RUNNING, FINISHED, FAILED and so on. */
  public String status() {
    return refusal.isPresent() ? "FAILED" : ask("status");
  }

  /** The engine's metrics of this job, as JSON. */
  public String metrics() {
    return ask("metrics");
  }

  /** Stops the job with a savepoint. */
  public JobResult savepoint() {
    ask("savepoint");
    return await();
  }

  /** Asks for a savepoint, which the engine refuses to a job that is starting or ending. */
  public void trySavepoint() {
    engine.send("savepoint", id, "");
  }

  public boolean hasEnded() {
    return ENDED.contains(status());
  }

  /** Starts this stopped job again from its savepoint or last checkpoint, with the given text. */
  public Job restore(String text) {
    return restoreOn(engine, text);
  }

  /** Restores this job on an engine that has the same checkpoints. */
  public Job restoreOn(Engine other, String text) {
    return new Job(other, id, "restore", text);
  }

  /** Waits for something that this job brings about, and reports its error if it fails first. */
  public void awaitUntil(String what, BooleanSupplier done) {
    Await.until(
        what,
        PATIENCE,
        () -> {
          if (status().equals("FAILED")) {
            await().assertSucceeded();
          }
          return done.getAsBoolean();
        });
  }

  public JobResult cancel() {
    ask("cancel");
    return await();
  }

  /** What client, master and workers have logged for this job so far. */
  public String log() {
    return String.join("", nodeLogs());
  }

  /** The same for each node: the master, then the workers in the order in which they started. */
  public List<String> nodeLogs() {
    return engine.logs().stream()
        .map(log -> NodeLog.read(log, logOffsets.getOrDefault(log, 0L), id))
        .toList();
  }

  /** Cancels the job if it is still going, so that a failed test leaves no stream behind. */
  @Override
  public void close() {
    if (!hasEnded()) {
      cancel();
    }
  }

  private String ask(String command) {
    refusal.ifPresent(
        reason -> {
          throw new AssertionError("The job was never submitted:\n" + reason);
        });
    HttpResponse<String> answer = engine.send(command, id, "");
    if (answer.statusCode() != 200) {
      throw new AssertionError("The engine could not " + command + ":\n" + answer.body());
    }
    return answer.body();
  }
}
