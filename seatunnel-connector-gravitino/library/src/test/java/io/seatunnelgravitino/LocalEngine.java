package io.seatunnelgravitino;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.seatunnel.api.common.metrics.AbstractMetricsContext;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.event.EventListener;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceEvent;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.common.utils.SerializationUtils;

/** Drives a source with one reader on one thread, in the order of calls that Zeta makes. */
public final class LocalEngine<P extends SourceSplit, S extends Serializable>
    implements SourceSplitEnumerator.Context<P>, SourceReader.Context, Collector<SeaTunnelRow> {
  public final List<SeaTunnelRow> rows = new ArrayList<>();
  private final MetricsContext metrics = new AbstractMetricsContext() {};
  private final SeaTunnelSource<SeaTunnelRow, P, S> submitted;
  private final SourceReader<SeaTunnelRow, P> reader;
  private final SourceSplitEnumerator<P, S> enumerator;
  private boolean finished;

  public LocalEngine(SeaTunnelSource<SeaTunnelRow, P, S> source) throws Exception {
    this(source, null, List.of());
  }

  private LocalEngine(SeaTunnelSource<SeaTunnelRow, P, S> source, S state, List<P> splits)
      throws Exception {
    submitted = source;
    SeaTunnelSource<SeaTunnelRow, P, S> copy = shipped(source);
    enumerator = state == null ? copy.createEnumerator(this) : copy.restoreEnumerator(this, state);
    reader = copy.createReader(this);
    enumerator.addSplitsBack(splits, 0);
    reader.open();
    enumerator.registerReader(0);
    enumerator.open();
    enumerator.run();
  }

  /** A copy, as another node would get it. */
  public static <T extends Serializable> T shipped(T value) {
    return SerializationUtils.deserialize(SerializationUtils.serialize(value));
  }

  /** Polls until there are this many rows, or the source ends. */
  public LocalEngine<P, S> read(int atLeast) throws Exception {
    while (!finished && rows.size() < atLeast) {
      reader.pollNext(this);
    }
    return this;
  }

  public List<SeaTunnelRow> readAll() throws Exception {
    try (reader;
        enumerator) {
      return read(Integer.MAX_VALUE).rows;
    }
  }

  /** Takes a checkpoint, stops, and starts again from it. */
  public LocalEngine<P, S> restored() throws Exception {
    S state = shipped(enumerator.snapshotState(1));
    List<P> splits = shipped(reader.snapshotState(1));
    reader.close();
    enumerator.close();
    return new LocalEngine<>(submitted, state, splits);
  }

  @Override
  public void assignSplit(int subtask, List<P> splits) {
    if (splits.isEmpty()) {
      reader.handleNoMoreSplits();
    } else {
      reader.addSplits(shipped(splits));
    }
  }

  /** As they would be after the engine had sent them to another node, or stored them. */
  private List<P> shipped(List<P> splits) {
    var serializer = submitted.getSplitSerializer();
    List<P> copies = new ArrayList<>();
    try {
      for (P split : splits) {
        copies.add(serializer.deserialize(serializer.serialize(split)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return copies;
  }

  /** Takes a checkpoint and goes on, as far as the source can tell. */
  public void checkpoint() throws Exception {
    reader.snapshotState(1);
  }

  /** Polls once, and returns whether the source has said that it has ended. */
  public boolean poll() throws Exception {
    reader.pollNext(this);
    return finished;
  }

  @Override
  public void signalNoMoreSplits(int subtask) {
    reader.handleNoMoreSplits();
  }

  @Override
  public void collect(SeaTunnelRow row) {
    assertThat(Thread.currentThread().getContextClassLoader())
        .isSameAs(LocalEngine.class.getClassLoader());
    rows.add(row);
  }

  @Override
  public void signalNoMoreElement() {
    finished = true;
  }

  @Override
  public void sendSplitRequest() {
    enumerator.handleSplitRequest(0);
  }

  @Override
  public void sendSourceEventToEnumerator(SourceEvent event) {
    enumerator.handleSourceEvent(0, shipped(event));
  }

  @Override
  public void sendEventToSourceReader(int subtask, SourceEvent event) {
    reader.handleSourceEvent(shipped(event));
  }

  @Override
  public Object getCheckpointLock() {
    return this;
  }

  @Override
  public int getIndexOfSubtask() {
    return 0;
  }

  @Override
  public Boundedness getBoundedness() {
    return submitted.getBoundedness();
  }

  @Override
  public int currentParallelism() {
    return 1;
  }

  @Override
  public Set<Integer> registeredReaders() {
    return Set.of(0);
  }

  @Override
  public MetricsContext getMetricsContext() {
    return metrics;
  }

  @Override
  public EventListener getEventListener() {
    return event -> {};
  }
}
