package io.seatunnelgravitino.transport.file;

import com.google.common.io.Closer;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.source.RowOutput;
import io.seatunnelgravitino.runtime.source.Split;
import io.seatunnelgravitino.runtime.source.SplitReader;
import io.seatunnelgravitino.transport.format.BadRecord;
import io.seatunnelgravitino.transport.format.BadRecordHandler;
import io.seatunnelgravitino.transport.format.Codec;
import io.seatunnelgravitino.transport.format.RecordType;
import io.seatunnelgravitino.transport.format.RowAssembler;
import java.io.IOException;
import java.util.Deque;
import java.util.List;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Reads its files one after another. After a restore it passes over the records that are done. */
final class FileReader implements SplitReader {
  private final Location location;
  private final Codec codec;
  private final BadRecordHandler badRecords;
  private final RowAssembler rows;
  private @Nullable Folder folder;

  /** The first split's file, once it is open, and how many of its records have come. */
  private Codec.@Nullable FileDecoder current;

  private long recordsSeen;

  FileReader(Location location, Codec codec, RecordType records, MetricsContext metrics) {
    this.location = location;
    this.codec = codec;
    this.badRecords = records.newBadRecordHandler(metrics);
    this.rows = new RowAssembler(records.table, records.formatOptions, badRecords::unknownField);
  }

  @Override
  public boolean read(Deque<Split> splits, RowOutput output) {
    Split file = splits.element();
    long recordsDone = file.position(FileSource.RECORDS_DONE).asLong();
    try {
      Codec.FileDecoder decoder = current != null ? current : open(file, recordsDone);
      current = decoder;
      boolean more = decoder.readSome(receiver(recordsDone, output));
      splits.remove();
      if (more) {
        splits.addFirst(file.advance(FileSource.RECORDS_DONE, Math.max(recordsSeen, recordsDone)));
      } else {
        current = null;
        decoder.close();
      }
      return true;
    } catch (BadRecord wholeFile) {
      throw ConnectorException.about(
          file.splitId(), ErrorCode.BAD_VALUE, String.valueOf(wholeFile.getMessage()));
    } catch (IOException e) {
      throw Location.failure(file.splitId(), e);
    }
  }

  private Codec.FileDecoder open(Split file, long recordsDone) throws IOException {
    String path = file.splitId();
    folder = folder != null ? folder : location.open();
    if (recordsDone > 0 && folder.length(path) != file.position(FileSource.LENGTH).asLong()) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE, path + " has changed since the job read part of it.");
    }
    recordsSeen = 0;
    rows.usePathValues(folder.pathValues(path));
    return codec.fileDecoder(folder.file(path), rows);
  }

  private Codec.Receiver receiver(long recordsDone, RowOutput output) {
    return new Codec.Receiver() {
      @Override
      public void good(List<SeaTunnelRow> ofRecord) {
        if (++recordsSeen > recordsDone) {
          ofRecord.forEach(output);
        }
      }

      @Override
      public void bad(String place, BadRecord bad) {
        if (++recordsSeen > recordsDone) {
          badRecords.reject(place, bad);
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    badRecords.logTotal();
    try (Closer closer = Closer.create()) {
      closer.register(folder);
      closer.register(current);
    }
  }
}
