package io.seatunnelgravitino.provider.lake;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.MetadataApplier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkAggregatedCommitter;
import org.jspecify.annotations.Nullable;

/** Adds the files of completed checkpoints to one table, each once. */
final class LakeCommitter
    implements SinkAggregatedCommitter<ArrayList<String>, byte[]>,
        SupportMultiTableSinkAggregatedCommitter<Supplier<LakeProvider>> {
  private static final long serialVersionUID = 1L;

  private final LakeSink sink;

  /** Commits that were put together in this run and not tried yet. Any other was restored. */
  private final ConcurrentHashMap<String, Boolean> untried = new ConcurrentHashMap<>();

  private transient @Nullable Supplier<LakeProvider> connection;

  LakeCommitter(LakeSink sink) {
    this.sink = sink;
  }

  @Override
  public MultiTableResourceManager<Supplier<LakeProvider>> initMultiTableResourceManager(
      int tables, int queues) {
    // Now rather than at the first commit, when Gravitino may be down.
    LakeProvider backend = sink.connect();
    backend.run(sink.table.id(), backend::store);
    return LakeSink.shared(() -> backend, backend::disconnect);
  }

  @Override
  public void setMultiTableResourceManager(
      MultiTableResourceManager<Supplier<LakeProvider>> manager, int queue) {
    connection = manager.getSharedResource().get();
  }

  @Override
  public byte[] combine(List<ArrayList<String>> finished) {
    List<String> files = new ArrayList<>();
    finished.stream().filter(Objects::nonNull).forEach(files::addAll);
    Commit commit = Commit.of(files);
    untried.put(commit.id(), true);
    return commit.bytes();
  }

  @Override
  public List<byte[]> commit(List<byte[]> states) {
    List<Commit> commits = states.stream().map(Commit::read).collect(Collectors.toList());
    commits.sort(Comparator.comparingLong(Commit::time));
    for (Commit commit : commits) {
      boolean again = untried.remove(commit.id()) == null;
      if (!commit.files().isEmpty()) {
        commit(requireNonNull(connection).get(), commit, again);
      }
    }
    return ImmutableList.of();
  }

  private void commit(LakeProvider backend, Commit commit, boolean again) {
    TableId id = sink.table.id();
    // The engine may tell of a completed checkpoint while the one before is still being committed.
    synchronized (backend) {
      if (again) {
        // No writer of this run has shown yet that the user may still write.
        new MetadataApplier(backend, id, sink.table.settings()).load();
      }
      backend.run(id, () -> backend.store().commit(id, commit, again));
    }
  }

  /** The files stay: the engine may have stored the checkpoint, and then a restore commits them. */
  @Override
  public void abort(List<byte[]> states) {}

  @Override
  public void close() {}
}
