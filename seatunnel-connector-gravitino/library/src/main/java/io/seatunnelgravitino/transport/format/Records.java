package io.seatunnelgravitino.transport.format;

import java.io.IOException;
import java.util.List;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** The records of one file, in order. */
public interface Records {
  /**
   * Adds the next record's rows, or returns false at the end. After a {@link BadRecord} the rows
   * added are void, and the next call goes on behind that record.
   */
  boolean next(List<SeaTunnelRow> out) throws IOException;

  /** Where the record last read starts, counted from 1. */
  long line();
}
