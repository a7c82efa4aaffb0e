package io.seatunnelgravitino.runtime.sink;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkAggregatedCommitter;
import org.jspecify.annotations.Nullable;

/**
 * The committer that the engine runs, once for the whole job: it has one table's {@link Publisher}
 * publish the commit of each complete checkpoint, in their order.
 *
 * <p>A commit is stored in its checkpoint before it is published. So a restore finds it again and
 * cannot know how far it got; the publisher is told, and must repeat no row.
 */
public final class GravitinoCommitter
    implements SinkAggregatedCommitter<StagedRows, byte[]>,
        SupportMultiTableSinkAggregatedCommitter<SharedResources> {
  private static final long serialVersionUID = 1L;

  private final Publisher publisher;

  /** The ids of the commits that were made in this run and not yet tried. */
  private final HashSet<String> untried = new HashSet<>();

  private transient @Nullable SharedResources shared;

  public GravitinoCommitter(Publisher publisher) {
    this.publisher = publisher;
  }

  @Override
  public MultiTableResourceManager<SharedResources> initMultiTableResourceManager(
      int tables, int queues) {
    SharedResources resources = new SharedResources();
    return new MultiTableResourceManager<SharedResources>() {
      @Override
      public Optional<SharedResources> getSharedResource() {
        return Optional.of(resources);
      }
    };
  }

  @Override
  public void setMultiTableResourceManager(
      MultiTableResourceManager<SharedResources> manager, int queue) {
    open(manager.getSharedResource().get());
  }

  private synchronized SharedResources open(SharedResources offered) {
    if (shared == null) {
      shared = offered;
      publisher.open(offered);
    }
    return shared;
  }

  /**
   * The committer's lock, as the engine may complete a checkpoint while the last is being
   * published.
   */
  private SharedResources shared() {
    return open(new SharedResources());
  }

  @Override
  public byte[] combine(List<StagedRows> writers) {
    List<String> staged = new ArrayList<>();
    writers.stream().filter(Objects::nonNull).forEach(rows -> staged.addAll(rows.items()));
    synchronized (shared()) {
      Commit commit = Commit.of(staged.isEmpty() ? staged : publisher.combine(staged));
      untried.add(commit.id());
      return commit.bytes();
    }
  }

  @Override
  public List<byte[]> commit(List<byte[]> states) throws IOException {
    synchronized (shared()) {
      for (Commit commit : inOrder(states)) {
        boolean retry = !untried.remove(commit.id());
        if (!commit.staged().isEmpty()) {
          publisher.publish(commit, retry);
        }
      }
    }
    return ImmutableList.of();
  }

  @Override
  public void abort(@Nullable List<byte[]> states) {
    synchronized (shared()) {
      for (Commit commit : inOrder(states == null ? ImmutableList.of() : states)) {
        untried.remove(commit.id());
        if (!commit.staged().isEmpty()) {
          publisher.abort(commit);
        }
      }
    }
  }

  private static List<Commit> inOrder(List<byte[]> states) {
    return states.stream()
        .map(Commit::read)
        .sorted(Comparator.comparingLong(Commit::time))
        .collect(Collectors.toList());
  }

  /**
   * The engine closes the committers of all tables together, so the first may close what they
   * share.
   */
  @Override
  public void close() throws IOException {
    if (shared != null) {
      shared.close();
    }
  }
}
