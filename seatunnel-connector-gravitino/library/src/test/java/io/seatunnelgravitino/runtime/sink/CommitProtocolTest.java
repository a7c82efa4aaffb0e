package io.seatunnelgravitino.runtime.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.LocalEngine;
import io.seatunnelgravitino.Tables;
import io.seatunnelgravitino.transport.file.FileSink;
import io.seatunnelgravitino.transport.file.Location;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.FormatOptions;
import io.seatunnelgravitino.transport.format.TextCodec;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.seatunnel.api.sink.DefaultSinkWriterContext;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportResourceShare;
import org.apache.seatunnel.api.sink.multitablesink.MultiTableSink;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.common.utils.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The writer and the committer as a state machine. A job of two writers goes through its
 * checkpoints in the order of Zeta's calls, crashes at each step in turn, and again at each step of
 * its recovery.
 */
class CommitProtocolTest {
  private static final int CHECKPOINTS = 2;
  private static final int ROWS_PER_CHECKPOINT = 3;
  private static final SinkTable TABLE = Tables.sink(Tables.table("n integer"), true);

  private static final class Crash extends RuntimeException {}

  /** What the engine has stored: the source's position and the sink's state. */
  private record Stored(int rowsRead, List<List<byte[]>> writers, List<byte[]> commits) {}

  private static final class Job {
    private final Deque<Integer> crashes;
    private Stored stored = new Stored(0, List.of(List.of(), List.of()), List.of());
    private Destination destination;
    private Supplier<List<String>> visible;
    private int steps;

    /** Each run crashes at the next of these steps. */
    Job(Integer... crashes) {
      this.crashes = new ArrayDeque<>(List.of(crashes));
    }

    void step() {
      assertThat(visible.get())
          .as("only rows of stored checkpoints show, once")
          .doesNotHaveDuplicates()
          .isSubsetOf(rows(stored.rowsRead));
      if (Objects.equals(crashes.peek(), steps++)) {
        throw new Crash();
      }
    }

    /** Returns whether every crash came about, which tells that no later step is left to try. */
    boolean runToTheEnd(Destination target, Supplier<List<String>> rows) throws Exception {
      destination = target;
      visible = rows;
      while (true) {
        try {
          steps = 0;
          run();
          assertThat(visible.get())
              .containsExactlyInAnyOrderElementsOf(rows(CHECKPOINTS * ROWS_PER_CHECKPOINT));
          return crashes.isEmpty();
        } catch (Crash crash) {
          crashes.remove();
        }
      }
    }

    private void run() throws Exception {
      TestSink sink = new TestSink(TABLE, destination);
      var committer = sink.createAggregatedCommitter().orElseThrow();
      List<SinkWriter<SeaTunnelRow, StagedRows, byte[]>> writers = new ArrayList<>();
      try {
        committer.restoreCommit(stored.commits);
        for (int i = 0; i < 2; i++) {
          writers.add(
              sink.restoreWriter(new DefaultSinkWriterContext(i, 2), stored.writers.get(i)));
        }
        while (stored.rowsRead < CHECKPOINTS * ROWS_PER_CHECKPOINT) {
          checkpoint(writers, committer);
        }
      } finally {
        for (var writer : writers) {
          writer.close();
        }
        committer.close();
      }
    }

    private void checkpoint(
        List<SinkWriter<SeaTunnelRow, StagedRows, byte[]>> writers,
        SinkAggregatedCommitter<StagedRows, byte[]> committer)
        throws Exception {
      int end = stored.rowsRead + ROWS_PER_CHECKPOINT;
      for (int n = stored.rowsRead; n < end - 1; n++) {
        step();
        writers.get(n % 2).write(row(n));
      }
      List<StagedRows> staged = new ArrayList<>();
      List<List<byte[]>> states = new ArrayList<>();
      for (var writer : writers) {
        step();
        StagedRows rows = writer.prepareCommit().orElseThrow();
        if (staged.isEmpty()) {
          // The engine's queue can hand over a last row between the two calls.
          writer.write(row(end - 1));
        }
        step();
        states.add(writer.snapshotState(end));
        staged.add(LocalEngine.shipped(rows));
      }
      step();
      List<byte[]> commits = List.of(committer.combine(staged));
      try {
        step();
        stored = new Stored(end, states, commits);
        step();
      } catch (Crash crash) {
        // The engine may call a checkpoint failed that it has stored after all.
        committer.abort(commits);
        throw crash;
      }
      committer.commit(commits);
      step();
    }
  }

  private static SeaTunnelRow row(Object... fields) {
    return new SeaTunnelRow(fields);
  }

  private static List<String> rows(int count) {
    return IntStream.range(0, count).mapToObj(n -> "[" + n + "]").toList();
  }

  private static boolean runInMemory(Integer... crashes) throws Exception {
    Job job = new Job(crashes);
    MemoryTable table = new MemoryTable(Destination.Follows.ALL_CHANGES, job::step);
    return job.runToTheEnd(table, () -> table.visible);
  }

  @Test
  void everyRowShowsOnceAfterACrashAtAnyStepAndAnotherAtAnyStepOfTheRecovery() throws Exception {
    int first = 0;
    int runs = 0;
    for (; runInMemory(first); first++) {
      for (int second = 0; runInMemory(first, second); second++) {
        runs++;
      }
    }
    assertThat(first).isGreaterThan(35);
    assertThat(runs).isGreaterThan(1_000);
  }

  @Test
  void aFolderOfFilesKeepsTheSamePromise(@TempDir Path root) throws Exception {
    int crash = 0;
    for (boolean more = true; more; crash++) {
      Path folder = Files.createDirectory(root.resolve("run" + crash));
      more = new Job(crash).runToTheEnd(files(folder), () -> visibleLines(folder));
    }
    assertThat(crash).isGreaterThan(20);
  }

  private static FileSink files(Path folder) {
    return new FileSink(
        Location.of("file:" + folder, Map::of),
        new TextCodec(Format.CSV, new FormatOptions(Map.of())),
        ".csv",
        Tables.schemaOf(TABLE));
  }

  private static List<String> visibleLines(Path folder) {
    List<String> rows = new ArrayList<>();
    try (var files = Files.newDirectoryStream(folder, "part-*")) {
      for (Path file : files) {
        Files.readAllLines(file).stream().skip(1).forEach(line -> rows.add("[" + line + "]"));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  @Test
  void aStagedFileThatTheCommitterCannotSeeFailsTheJob(
      @TempDir Path writerDisk, @TempDir Path committerDisk) throws Exception {
    var writer =
        new TestSink(TABLE, files(writerDisk)).createWriter(new DefaultSinkWriterContext(0, 1));
    var committer = new GravitinoCommitter(files(committerDisk));
    writer.write(row(1));
    StagedRows staged = writer.prepareCommit().orElseThrow();
    writer.snapshotState(1);
    writer.close();

    assertThatThrownBy(() -> committer.commit(List.of(committer.combine(List.of(staged)))))
        .hasMessageContainingAll("GRAVITINO-16", "Every node must see the same folder");
  }

  /**
   * Otherwise a job whose last row is refused could end as a success, or commit the other tables'
   * rows.
   */
  @Test
  @SuppressWarnings("unchecked")
  void noWriterOfATaskPassesACheckpointAfterARowOfOneHasFailed() throws IOException {
    var context = new DefaultSinkWriterContext(0, 1);
    var failing =
        new TestSink(Tables.sink(Tables.table("n integer not null"), false), new MemoryTable())
            .createWriter(context);
    var other = new TestSink(TABLE, new MemoryTable()).createWriter(context);
    var manager = ((SupportResourceShare<Object>) failing).initMultiTableResourceManager(2, 1);
    Stream.of(failing, other)
        .forEach(
            writer ->
                ((SupportResourceShare<Object>) writer).setMultiTableResourceManager(manager, 0));
    other.prepareCommit();

    assertThatThrownBy(() -> failing.write(row((Object) null)))
        .hasMessageContaining("a row has NULL");
    assertThatThrownBy(failing::prepareCommit).hasMessageContaining("a row has NULL");
    assertThatThrownBy(() -> other.snapshotState(1)).hasMessageContaining("a row has NULL");
  }

  @Test
  void anEngineThatSendsTheCommitBeforeTheRowsAreStagedIsRefused() throws IOException {
    TestSink sink = new TestSink(TABLE, new MemoryTable());
    var writer = sink.createWriter(new DefaultSinkWriterContext(0, 1));
    writer.write(row(1));
    StagedRows early = LocalEngine.shipped(writer.prepareCommit().orElseThrow());

    assertThatThrownBy(() -> sink.createAggregatedCommitter().orElseThrow().combine(List.of(early)))
        .hasMessageContaining("GRAVITINO-13");
  }

  @Test
  void whatTheEngineStoresNamesNoClassFromOurJar() throws IOException {
    MultiTableSink sink = TestSink.multiTable(new TestSink(TABLE, new MemoryTable()));
    var writer = sink.createWriter(new DefaultSinkWriterContext(0, 1));
    var staged = writer.prepareCommit().orElseThrow();
    var state = writer.snapshotState(1).get(0);
    var commit = sink.createAggregatedCommitter().orElseThrow().combine(List.of(staged));
    writer.close();

    assertThat(
            Stream.<Serializable>of(state, commit)
                .map(stored -> new String(SerializationUtils.serialize(stored), UTF_8)))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("{\"format\":2,")
                    .doesNotContain("seatunnelgravitino", "google", "jackson"));
  }
}
