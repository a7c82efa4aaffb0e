package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.MapMaker;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Carries the columns that a running stream gains from one reader to the writers that it feeds.
 *
 * <p>The engine's own events crash transforms, overtake queued rows and are forgotten on failover.
 * So a row keeps the submitted shape, which is all that a stock plugin ever sees, and a writer of
 * ours finds the other values by the row's identity.
 */
public final class LiveColumns {
  private static final Object[] NO_VALUES = {};

  private final TableId table;
  private final int submittedWidth;
  private final boolean canCarry;
  private final Map<SeaTunnelRow, @Nullable Object[]> values = new MapMaker().weakKeys().makeMap();
  private final AtomicLong sentWithoutValues = new AtomicLong();
  private volatile List<ColumnDefinition> added = ImmutableList.of();

  LiveColumns(TableId table, int submittedWidth, boolean canCarry) {
    this.table = table;
    this.submittedWidth = submittedWidth;
    this.canCarry = canCarry;
  }

  /** The columns beyond the submitted ones. The list only ever grows at its end. */
  public List<ColumnDefinition> added() {
    return added;
  }

  /** Stops the job where the column's values could not reach the sink. */
  public void add(ColumnDefinition column) {
    if (!canCarry) {
      throw cannotCarry(
          "it has gained the column "
              + column.name()
              + ", which this job cannot take on as it runs");
    }
    added = ImmutableList.<ColumnDefinition>builder().addAll(added).add(column).build();
  }

  private ConnectorException cannotCarry(String what) {
    return ConnectorException.about(
        table,
        ErrorCode.UNSUPPORTED,
        what
            + " on SeaTunnel "
            + Engine.version()
            + ". Restore the job with --restore, and it goes on from its last checkpoint with the new columns.");
  }

  /** The row in its submitted shape. Its further values are kept for the writers. */
  public SeaTunnelRow detachValues(SeaTunnelRow full) {
    if (full.getArity() == submittedWidth) {
      sentWithoutValues.incrementAndGet();
      return full;
    }
    SeaTunnelRow row = new SeaTunnelRow(Arrays.copyOf(full.getFields(), submittedWidth));
    row.setRowKind(full.getRowKind());
    values.put(row, Arrays.copyOfRange(full.getFields(), submittedWidth, full.getArity()));
    return row;
  }

  /** One sink's end, shared by its replicas. */
  final class Receiver {
    private final AtomicLong receivedWithoutValues = new AtomicLong();

    List<ColumnDefinition> added() {
      return added;
    }

    /**
     * The row's values for the first so many added columns. A row that the engine had copied would
     * have none, so no more rows may arrive without values than were sent without.
     */
    @Nullable Object[] valuesOf(SeaTunnelRow row) {
      @Nullable Object[] found = added.isEmpty() ? NO_VALUES : values.getOrDefault(row, NO_VALUES);
      if (found.length == 0 && receivedWithoutValues.incrementAndGet() > sentWithoutValues.get()) {
        throw cannotCarry("a row lost its values for " + added + " on its way to the sink");
      }
      return found;
    }
  }
}
