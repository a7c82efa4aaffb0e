package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.MapMaker;
import io.seatunnelgravitino.model.ColumnDefinition;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Carries columns that a running stream gains from our source to our sink, past the engine.
 *
 * <p>The engine's own events crash transforms, overtake queued rows and are forgotten on failover.
 * So a row keeps the submitted shape, which is all that a stock plugin ever sees, and the values of
 * added columns ride beside it, found by the row's identity. Zeta runs a reader and its writer in
 * one JVM, which is what makes this work.
 */
public final class LiveColumns implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Object[] NONE = {};

  // Both maps hold weakly, so a finished job leaves nothing on a long-lived engine.
  private static final Map<CatalogTable, LiveColumns> OFFERS = new MapMaker().weakKeys().makeMap();
  private static final Map<String, Channel> CHANNELS = new MapMaker().weakValues().makeMap();

  private final String id = UUID.randomUUID().toString();
  private boolean followed;

  private LiveColumns() {}

  /** For the source's factory, with the very object that the source hands to the engine. */
  public static LiveColumns offer(CatalogTable produced) {
    return OFFERS.computeIfAbsent(produced, table -> new LiveColumns());
  }

  /** For the sink's factory. A transform makes its own table, so only a direct sink finds one. */
  public static @Nullable LiveColumns follow(CatalogTable incoming) {
    LiveColumns offered = OFFERS.get(incoming);
    if (offered != null) {
      offered.followed = true;
    }
    return offered;
  }

  /** Whether any sink takes added columns. Known once the job is submitted. */
  public boolean isFollowed() {
    return followed;
  }

  /** This job's channel on this node. Keep it in a field for as long as it is in use. */
  public Channel open() {
    return CHANNELS.computeIfAbsent(id, key -> new Channel());
  }

  /** Shared by the job's readers and writers on one node. */
  public static final class Channel {
    private final Map<SeaTunnelRow, @Nullable Object[]> values =
        new MapMaker().weakKeys().makeMap();
    private volatile List<ColumnDefinition> added = ImmutableList.of();

    /** The columns beyond the submitted ones. The list only ever grows at its end. */
    public List<ColumnDefinition> added() {
      return added;
    }

    /** Appends those of the columns that are not in {@link #added} yet, and returns that list. */
    public synchronized List<ColumnDefinition> add(List<ColumnDefinition> found) {
      List<ColumnDefinition> all = new ArrayList<>(added);
      for (ColumnDefinition column : found) {
        if (all.stream().noneMatch(known -> known.name().equals(column.name()))) {
          all.add(column);
        }
      }
      added = ImmutableList.copyOf(all);
      return added;
    }

    /** Before the row is collected: its values for the first so many {@link #added} columns. */
    public void attach(SeaTunnelRow row, @Nullable Object[] addedValues) {
      values.put(row, addedValues);
    }

    public @Nullable Object[] valuesOf(SeaTunnelRow row) {
      return added.isEmpty() ? NONE : values.getOrDefault(row, NONE);
    }
  }
}
