package io.seatunnelgravitino.runtime.sink;

import io.seatunnelgravitino.model.TableId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one message that says how a batch job has ended for a sink block. */
final class Summary {
  private static final Logger LOG = LoggerFactory.getLogger(Summary.class);

  private final String catalog;
  private volatile @Nullable Throwable failure;

  Summary(SinkTable table) {
    this.catalog = table.id().catalog();
  }

  /**
   * @param skipped the bad records that the source left out. Only a source of one table has any
   */
  void logSuccess(List<StagedTable> tables, Map<TableId, RowCounts> counts, long skipped) {
    StringBuilder lines = new StringBuilder();
    for (StagedTable table : tables) {
      TableId id = table.table().id();
      lines.append(
          String.format(
              Locale.ROOT,
              "%n  %s: %d read, %s, %d skipped",
              id,
              table.rows(),
              counts.getOrDefault(id, RowCounts.NONE),
              skipped));
    }
    LOG.info("Summary: the rows are published.{}", lines);
  }

  void logRepeat() {
    LOG.info("Summary: an earlier attempt of this job has published the rows for {}.", catalog);
  }

  void noteFailure(Throwable cause) {
    failure = failure != null ? failure : cause;
  }

  /**
   * @param evenWithoutCause for the one writer that speaks up when none knows the cause
   */
  void logFailure(boolean evenWithoutCause) {
    Throwable cause = failure;
    if (cause != null) {
      LOG.error(
          "Summary: the job has not published its rows in {}. {}", catalog, cause.getMessage());
    } else if (evenWithoutCause) {
      LOG.warn(
          "Summary: the job has not published its rows in {}. It was stopped, or another of its tasks failed.",
          catalog);
    }
  }
}
