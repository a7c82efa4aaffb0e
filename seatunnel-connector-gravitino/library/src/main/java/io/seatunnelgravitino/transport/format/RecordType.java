package io.seatunnelgravitino.transport.format;

import java.io.Serializable;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.table.catalog.CatalogTable;

/** The table that a source's records make, and how the job wants them read. */
public final class RecordType implements Serializable {
  private static final long serialVersionUID = 1L;

  public final CatalogTable table;
  public final FormatOptions formatOptions;
  private final boolean skipBadRecords;

  public RecordType(CatalogTable table, FormatOptions formatOptions, boolean skipBadRecords) {
    this.table = table;
    this.formatOptions = formatOptions;
    this.skipBadRecords = skipBadRecords;
  }

  public BadRecordHandler newBadRecordHandler(MetricsContext metrics) {
    return new BadRecordHandler(table.getTableId(), skipBadRecords, metrics);
  }
}
