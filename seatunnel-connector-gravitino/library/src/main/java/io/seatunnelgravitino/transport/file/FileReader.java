package io.seatunnelgravitino.transport.file;

import com.google.common.io.Closer;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.source.StateVersion;
import io.seatunnelgravitino.runtime.zeta.RowOutput;
import io.seatunnelgravitino.transport.format.BadRecord;
import io.seatunnelgravitino.transport.format.BadRecordHandler;
import io.seatunnelgravitino.transport.format.RowAssembler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Reads its files one after another. After a restore it passes over the records already done. */
final class FileReader implements SourceReader<SeaTunnelRow, FileSplit> {
  private final FileSource source;
  private final Context context;
  private final BadRecordHandler losses;
  private final RowAssembler rows;
  private final Deque<FileSplit> files = new ConcurrentLinkedDeque<>();
  private volatile boolean noMoreFiles;
  private @Nullable Folder folder;

  /** The first of the files, once it is open, and how many of its records have come. */
  private FileFormat.@Nullable OpenFile current;

  private long recordsSeen;

  FileReader(FileSource source, Context context) {
    this.source = source;
    this.context = context;
    this.losses = source.records.newLosses(context.getMetricsContext());
    this.rows =
        new RowAssembler(source.records.table, source.records.spelling, losses::unknownField);
  }

  @Override
  public void open() {}

  @Override
  public void pollNext(Collector<SeaTunnelRow> output) {
    boolean last = noMoreFiles;
    FileSplit file = files.peek();
    if (file == null) {
      if (last) {
        context.signalNoMoreElement();
      }
      return;
    }
    synchronized (output.getCheckpointLock()) {
      try {
        if (current == null) {
          current = start(file);
        }
        RowOutput out = new RowOutput(source.records.table, context, output);
        boolean more = current.readSome(receiver(file, out));
        out.finish();
        if (!more) {
          current.close();
          current = null;
          recordsSeen = 0;
          files.remove();
        }
      } catch (BadRecord wholeFile) {
        throw new ConnectorException(
            ErrorCode.BAD_VALUE, file.path + ": " + wholeFile.getMessage());
      } catch (IOException e) {
        throw Location.failure(file.path, e);
      }
    }
  }

  private FileFormat.OpenFile start(FileSplit file) throws IOException {
    StateVersion.check(file.formatVersion);
    if (folder == null) {
      folder = source.location.open();
    }
    if (file.recordsDone > 0 && folder.length(file.path) != file.length) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE, file.path + " has changed since the job read part of it.");
    }
    rows.usePathValues(folder.pathValues(file.path));
    return source.format.open(folder, file.path, rows);
  }

  private FileFormat.Receiver receiver(FileSplit file, RowOutput output) {
    return new FileFormat.Receiver() {
      @Override
      public void good(List<SeaTunnelRow> ofRecord) {
        if (++recordsSeen > file.recordsDone) {
          ofRecord.forEach(output);
        }
      }

      @Override
      public void bad(String place, BadRecord bad) {
        if (recordsSeen >= file.recordsDone) {
          losses.reject(place, bad);
        }
        recordsSeen++;
      }
    };
  }

  @Override
  public List<FileSplit> snapshotState(long checkpointId) {
    List<FileSplit> state = new ArrayList<>(files);
    if (current != null) {
      FileSplit first = state.get(0);
      state.set(
          0, new FileSplit(first.path, first.length, Math.max(recordsSeen, first.recordsDone)));
    }
    return state;
  }

  @Override
  public void addSplits(List<FileSplit> splits) {
    files.addAll(splits);
  }

  @Override
  public void handleNoMoreSplits() {
    noMoreFiles = true;
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) {}

  @Override
  public void close() throws IOException {
    losses.logTotal();
    try (Closer closer = Closer.create()) {
      closer.register(folder);
      closer.register(current);
    }
  }
}
