package io.seatunnelgravitino.runtime.sink;

import java.util.Locale;

/** What publishing did to one table. */
public final class RowCounts {
  public static final RowCounts NONE = new RowCounts(0, 0, 0);

  /** For rows that went with their files or their table, and were not counted. */
  private static final long ALL = -1;

  private final long inserted;
  private final long updated;
  private final long deleted;

  public RowCounts(long inserted, long updated, long deleted) {
    this.inserted = inserted;
    this.updated = updated;
    this.deleted = deleted;
  }

  public boolean isNone() {
    return inserted == 0 && updated == 0 && deleted == 0;
  }

  public RowCounts plus(RowCounts other) {
    return new RowCounts(
        inserted + other.inserted, updated + other.updated, deleted + other.deleted);
  }

  public RowCounts withAllDeleted() {
    return new RowCounts(inserted, updated, ALL);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%d inserted, %d updated, %s deleted",
        inserted,
        updated,
        deleted == ALL ? "all earlier rows" : deleted);
  }
}
