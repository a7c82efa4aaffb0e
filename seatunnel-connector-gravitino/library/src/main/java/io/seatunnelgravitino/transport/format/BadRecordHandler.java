package io.seatunnelgravitino.transport.format;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.zeta.Upstream;
import java.util.HashSet;
import java.util.Set;
import org.apache.seatunnel.api.common.metrics.Counter;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says what a reader leaves out: bad records, if the job skips them, and unknown fields. */
public final class BadRecordHandler {

  private static final Logger LOG = LoggerFactory.getLogger(BadRecordHandler.class);
  private static final int MOST_LOGGED = 1_000;

  private final Object table;
  private final boolean skipBadRecords;
  private final Counter skipped;
  private final Set<String> reportedFields = new HashSet<>();
  private long skippedHere;

  public BadRecordHandler(Object table, boolean skipBadRecords, MetricsContext metrics) {
    this.table = table;
    this.skipBadRecords = skipBadRecords;
    this.skipped = metrics.counter(Upstream.SKIPPED_METRIC);
  }

  /** Stops the job, or counts the record as skipped. */
  public void reject(String place, BadRecord bad) {
    if (!skipBadRecords || !bad.isSkippable()) {
      String wayOut =
          bad.isSkippable() ? " To go on without such records, set bad_records = skip." : "";
      throw new ConnectorException(ErrorCode.BAD_VALUE, bad.at(place) + wayOut);
    }
    skipped.inc();
    if (++skippedHere <= MOST_LOGGED || skippedHere % MOST_LOGGED == 0) {
      LOG.warn("Skipped bad record {}: {}", skippedHere, bad.at(place));
    }
  }

  public void unknownField(String name) {
    if (reportedFields.size() < MOST_LOGGED && reportedFields.add(name)) {
      LOG.warn(
          "{} has no column for the field {}, which is left out.", table, FieldIndex.shown(name));
    }
  }

  public void logTotal() {
    if (skippedHere > 0) {
      LOG.warn("{}: this reader skipped {} bad records.", table, skippedHere);
    }
  }
}
