package io.seatunnelgravitino.runtime.sink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.Async;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.zeta.Pipelines;
import io.seatunnelgravitino.runtime.zeta.Upstream;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.apache.seatunnel.api.sink.SinkWriter;

/**
 * Ends a batch job for the writers of one {@link WriterGroup}. At its pipeline's last checkpoint,
 * each group posts what it has staged to the {@link Journal}. When every pipeline has completed
 * that checkpoint, the block's first writer publishes it all.
 *
 * <p>The engine's own committer cannot do this. There is one for each pipeline, and a sink that
 * gains one cannot restore its earlier savepoints.
 */
public final class BatchCommit implements Closeable {
  private static final String PUBLISHED = "published";
  private static final String ATTEMPT = "attempt/";
  private static final String RESUMABLE = "resumable";

  private final SinkTable first;
  private final BatchPublisher publisher;
  private final SharedResources shared;
  private final Pipelines pipelines;
  private final Journal journal;
  private final Upstream upstream;
  private final int writer;
  private final int writers;
  private final Summary summary;
  private final Optional<JsonNode> refusal;
  private final List<Backlog> backlogs = new ArrayList<>();
  private final String attempt = UUID.randomUUID().toString();
  private int passedLast;

  /** Whether a checkpoint may count on what is staged. */
  private boolean saved;

  private boolean resumed;
  private boolean sourceStartsOver;
  private boolean completed;
  private boolean finished;
  private volatile boolean succeeded;
  private volatile boolean interrupted;
  private boolean leftOver;

  BatchCommit(
      SinkTable first,
      BatchPublisher publisher,
      SinkWriter.Context context,
      SharedResources shared) {
    this.first = first;
    this.publisher = publisher;
    this.shared = shared;
    this.pipelines = new Pipelines(context);
    this.journal = new Journal(first.block());
    this.upstream = new Upstream(context);
    this.writer = context.getIndexOfSubtask();
    this.writers = context.getNumberOfParallelSubtasks();
    this.summary = new Summary(first);
    this.refusal = journal.getJson(refusalOf(first));
    if (writer == 0 && pipelines.count() > 1) {
      journal.setReady(pipelines.own(), false);
    }
    if (writer == 0) {
      journal.put(ATTEMPT + pipelines.own(), attempt);
    }
  }

  /** Whether no other writer, in any pipeline, can have rows for this block. */
  public boolean isOnlyWriter() {
    return writers == 1 && pipelines.count() == 1;
  }

  public boolean isFirstWriter() {
    return writer == 0;
  }

  /** Whether a restore sends every row again. Known before the first row comes. */
  public boolean sourceStartsOver() {
    return sourceStartsOver;
  }

  void noteSourceStartsOver() {
    sourceStartsOver = true;
  }

  /** Orders the rows of all writers as the source has them: by input, by table and by reader. */
  public long rank(SinkTable table) {
    return (long) pipelines.own() << 40 | (long) table.number() << 20 | writer;
  }

  /** Whether rows from before a restore are staged. */
  public boolean isResumed() {
    return resumed;
  }

  public Journal journal() {
    return journal;
  }

  void add(Backlog backlog) {
    backlogs.add(backlog);
    resumed |= backlog.restored > 0;
    saved |= resumed;
  }

  /** Stages one table's rows, and returns what the checkpoint is to hold of them. */
  ObjectNode stage(Backlog backlog, long checkpointId) throws IOException {
    boolean last = pipelines.isLast(checkpointId);
    backlog.staged.addAll(
        backlog.writer.stage(new Checkpoint(checkpointId, !last && !sourceStartsOver)));
    if (!saved && !last && !sourceStartsOver) {
      journal.put(RESUMABLE, "");
    }
    saved |= last || !sourceStartsOver;
    if (last && ++passedLast == backlogs.size()) {
      Posts.send(journal, pipelines.own(), writer, writers, backlogs, upstream.skippedRecords());
    }
    return sourceStartsOver ? backlog.emptyState() : backlog.state(writers);
  }

  /** Called for each table, on another thread than the writes. */
  void checkpointComplete(WriterGroup group) {
    synchronized (group) {
      completed |= passedLast == backlogs.size();
    }
    if (!pipelines.reportsFailureOnClose()) {
      finish(group);
    }
  }

  /**
   * For the end of the task, which follows its last checkpoint. It is not done on hearing of that
   * checkpoint: the master waits for the answer, and deadlocks on a failure while it stops the job.
   */
  void finish(WriterGroup group) {
    synchronized (group) {
      if (!completed || finished || writer != 0) {
        return;
      }
      finished = true;
    }
    try {
      pipelines.checkNotStopping();
      if (pipelines.count() == 1 || awaitOtherPipelines()) {
        publishUnlessStopped(group);
      }
    } catch (RuntimeException e) {
      pipelines.announce(e);
      throw e;
    }
  }

  private void publishUnlessStopped(WriterGroup group) {
    // On a thread of its own, so that no interrupt comes between a commit and its journal entry.
    CompletableFuture<Boolean> publication =
        Async.start("gravitino-publish", () -> group.guard(this::publishUnlessAnotherDoes));
    if (!pipelines.awaitUnlessStopping(publication)) {
      interrupted = true;
      publisher.abort(shared);
    }
    Async.of(publication);
    succeeded = true;
  }

  /**
   * Returns false if the job ends with a savepoint, from which this pipeline will then go on too.
   */
  private boolean awaitOtherPipelines() {
    journal.setReady(pipelines.own(), true);
    boolean allReady = pipelines.awaitOthers(journal::isReady);
    if (!allReady) {
      journal.setReady(pipelines.own(), false);
    }
    return allReady;
  }

  boolean awaitPublication() {
    return pipelines.awaitUnlessStopping(() -> journal.get(PUBLISHED).isPresent());
  }

  private boolean publishUnlessAnotherDoes() throws IOException {
    for (int earlier = 1; earlier < pipelines.own(); earlier++) {
      if (Posts.exist(journal, earlier)) {
        return false;
      }
    }
    if (journal.get(PUBLISHED).isPresent()) {
      // Another part of the job failed afterwards, or a savepoint came too late to be stored.
      leftOver = true;
      summary.logRepeat();
      return false;
    }
    repeatRefusal();
    try {
      publish();
      return true;
    } catch (ConnectorException e) {
      if (e.code().fault() == ErrorCode.Fault.REFUSAL) {
        journal.put(
            refusalOf(first),
            Json.object().put("code", e.code().name()).put("detail", e.detail()).toString());
        leftOver = true;
      }
      throw e;
    }
  }

  private static String refusalOf(SinkTable table) {
    return "refused/" + table.submission();
  }

  /**
   * Spares a retry the work: it would be refused alike or, with its rows gone, for a lesser reason.
   */
  void repeatRefusal() {
    if (refusal.isPresent()) {
      leftOver = true;
      throw new ConnectorException(
          ErrorCode.valueOf(refusal.get().path("code").asText()),
          refusal.get().path("detail").asText());
    }
  }

  private void publish() throws IOException {
    Posts posts = new Posts(journal, pipelines.own(), pipelines.count());
    List<StagedTable> tables = byTarget((backlog, target) -> posts.addTo(target, backlog.table));
    refuseToReplaceByNothing(tables);
    Set<SinkTable> changing = new HashSet<>();
    tables.stream()
        .filter(target -> target.rows() > 0 || target.table().publication().removesRows())
        .forEach(target -> changing.add(target.table()));
    for (Backlog backlog : backlogs) {
      if (changing.contains(backlog.table)) {
        backlog.binding.run();
      }
    }
    BatchPublisher.Checked checked = publisher.check(tables, shared, journal);
    awaitOtherBlocks();
    Map<TableId, RowCounts> counts = checked.publish();
    journal.put(PUBLISHED, "");
    summary.logSuccess(tables, counts, posts.skipped());
    posts.empty();
    tables.forEach(table -> table.forgetCommit(journal));
  }

  /** So that no block changes its targets while another is refused for its rows. */
  private void awaitOtherBlocks() {
    List<Integer> blocks = first.block().allThatPublishAtEnd();
    if (blocks.size() > 1) {
      journal.setChecked(first.block().number());
      pipelines.await(() -> interrupted || blocks.stream().allMatch(journal::isChecked));
    }
    if (interrupted) {
      throw pipelines.stopped();
    }
    pipelines.checkNotStopping();
  }

  private List<StagedTable> byTarget(BiConsumer<Backlog, StagedTable> fill) {
    Map<TableId, StagedTable> targets = new LinkedHashMap<>();
    backlogs.sort(Comparator.comparingInt(backlog -> backlog.table.number()));
    for (Backlog backlog : backlogs) {
      fill.accept(
          backlog,
          targets.computeIfAbsent(
              backlog.table.id(), id -> new StagedTable(backlog.table, backlog.writer)));
    }
    return new ArrayList<>(targets.values());
  }

  /** A table that our source reads is known to be empty. Any other input may just be missing. */
  private static void refuseToReplaceByNothing(List<StagedTable> tables) {
    if (tables.stream().allMatch(target -> target.rows() == 0)) {
      for (StagedTable target : tables) {
        SinkTable table = target.table();
        if (table.publication().removesRows() && !table.isNew() && !table.copiesTable()) {
          throw ConnectorException.about(
              table.id(),
              ErrorCode.PLAN_REFUSED,
              "no row came, and the save mode would leave the table empty. Check the source's path and its skipped records."
                  + " To empty the table all the same, use data_save_mode = CUSTOM_PROCESSING with a DELETE.");
        }
      }
    }
  }

  void noteFailure(Throwable failure) {
    summary.noteFailure(failure);
  }

  /** The last of the group's resources to be closed. */
  @Override
  public void close() {
    summary.logFailure(writer == 0 && !succeeded);
    List<StagedTable> own =
        byTarget(
            (backlog, target) ->
                target.add(backlog.staged.subList(backlog.restored, backlog.staged.size()), 0));
    if ((leftOver || !saved) && own.stream().anyMatch(target -> !target.staged().isEmpty())) {
      Cleanup.run(
          () -> {
            own.forEach(target -> target.removeCommitted(journal));
            publisher.discardFiles(own);
          });
    }
    if (writer == 0 && (leftOver || !succeeded)) {
      Cleanup.start(
          () -> {
            if (isLastAttempt()) {
              publisher.removeOwnTables(Lists.transform(own, StagedTable::table));
            }
          });
    }
  }

  /**
   * Whether the job ends, with no checkpoint that counts on its stages. The engine may start the
   * next attempt before this one is closed, and that one then uses the same tables.
   */
  private boolean isLastAttempt() {
    String key = ATTEMPT + pipelines.own();
    return (leftOver || !(resumed || journal.get(RESUMABLE).isPresent()))
        && pipelines.awaitEnd(() -> !journal.get(key).equals(Optional.of(attempt)));
  }
}
