package example.connector;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.apache.seatunnel.shade.com.typesafe.config.Config;

/**
 * A source on the old plugin API: the numbers below {@code count}, a split for each. Like several
 * stock sources, it plans them all again after a restore.
 */
public class Numbers implements SeaTunnelSource<SeaTunnelRow, Numbers.Split, Integer> {
  private int count;

  public record Split(int number) implements SourceSplit {
    @Override
    public String splitId() {
      return "n" + number;
    }
  }

  static void checkIsolated() {
    ClassLoader own = Numbers.class.getClassLoader();
    if (Thread.currentThread().getContextClassLoader() != own
        || own == SeaTunnelSource.class.getClassLoader()) {
      throw new AssertionError("called outside the connector's own class loader");
    }
  }

  @Override
  public String getPluginName() {
    return "Numbers";
  }

  @Override
  public void prepare(Config config) {
    checkIsolated();
    count = config.getInt("count");
  }

  @Override
  public SeaTunnelRowType getProducedType() {
    return new SeaTunnelRowType(
        new String[] {"n"}, new SeaTunnelDataType<?>[] {BasicType.INT_TYPE});
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.BOUNDED;
  }

  @Override
  public SourceReader<SeaTunnelRow, Split> createReader(SourceReader.Context context) {
    Deque<Split> splits = new ArrayDeque<>();
    return new SourceReader<>() {
      private boolean noMore;

      @Override
      public void pollNext(Collector<SeaTunnelRow> output) {
        if (!splits.isEmpty()) {
          output.collect(new SeaTunnelRow(new Object[] {splits.poll().number()}));
        } else if (noMore) {
          context.signalNoMoreElement();
        }
        checkIsolated();
      }

      @Override
      public List<Split> snapshotState(long checkpointId) {
        return new ArrayList<>(splits);
      }

      @Override
      public void addSplits(List<Split> added) {
        splits.addAll(added);
      }

      @Override
      public void handleNoMoreSplits() {
        noMore = true;
      }

      @Override
      public void open() {}

      @Override
      public void close() {}

      @Override
      public void notifyCheckpointComplete(long checkpointId) {}
    };
  }

  @Override
  public SourceSplitEnumerator<Split, Integer> restoreEnumerator(
      SourceSplitEnumerator.Context<Split> context, Integer state) {
    return createEnumerator(context);
  }

  @Override
  public SourceSplitEnumerator<Split, Integer> createEnumerator(
      SourceSplitEnumerator.Context<Split> context) {
    return new SourceSplitEnumerator<>() {
      @Override
      public void run() {
        checkIsolated();
        context.assignSplit(0, List.of());
        for (int number = 0; number < count; number++) {
          context.assignSplit(0, new Split(number));
        }
        context.signalNoMoreSplits(0);
      }

      @Override
      public void addSplitsBack(List<Split> splits, int reader) {
        context.assignSplit(reader, splits);
      }

      @Override
      public Integer snapshotState(long checkpointId) {
        return count;
      }

      @Override
      public int currentUnassignedSplitSize() {
        return 0;
      }

      @Override
      public void open() {}

      @Override
      public void close() {}

      @Override
      public void handleSplitRequest(int reader) {}

      @Override
      public void registerReader(int reader) {}

      @Override
      public void notifyCheckpointComplete(long checkpointId) {}
    };
  }
}
