package io.seatunnelgravitino.transport.file;

import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.runtime.source.StateVersion;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.FormatOptions;
import io.seatunnelgravitino.transport.format.Target;
import io.seatunnelgravitino.transport.format.TextEncoder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.seatunnel.api.serialization.DefaultSerializer;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON Lines or CSV, a file for each writer and checkpoint. A file is hidden until its
 * checkpoint is complete, so that a retry leaves no row twice.
 */
public final class FileSink
    implements SeaTunnelSink<SeaTunnelRow, Void, FileSink.Finished, FileSink.Finished> {
  private static final long serialVersionUID = 1L;

  private final Location location;
  private final Format format;
  private final FormatOptions spelling;
  private final Target.Finder finder;

  /** The names of files that are written and still hidden. */
  public static final class Finished implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int formatVersion = StateVersion.current();
    private final ArrayList<String> names = new ArrayList<>();
  }

  public FileSink(Location location, Format format, FormatOptions spelling, Target.Finder finder) {
    this.location = location;
    this.format = format;
    this.spelling = spelling;
    this.finder = finder;
  }

  @Override
  public String getPluginName() {
    return GravitinoOptions.IDENTIFIER;
  }

  @Override
  public SinkWriter<SeaTunnelRow, Finished, Void> createWriter(SinkWriter.Context context)
      throws IOException {
    return new Writer(finder.find(), location.open());
  }

  @Override
  public Optional<SinkAggregatedCommitter<Finished, Finished>> createAggregatedCommitter() {
    return Optional.of(new Publisher(location));
  }

  @Override
  public Optional<Serializer<Finished>> getCommitInfoSerializer() {
    return Optional.of(new DefaultSerializer<>());
  }

  @Override
  public Optional<Serializer<Finished>> getAggregatedCommitInfoSerializer() {
    return getCommitInfoSerializer();
  }

  private final class Writer
      implements SinkWriter<SeaTunnelRow, Finished, Void>, SupportMultiTableSinkWriter<Void> {
    private final Target target;
    private final Folder folder;
    private final TextEncoder encoder;
    private Finished finished = new Finished();
    private String name = "";
    private @Nullable OutputStream file;

    Writer(Target target, Folder folder) {
      this.target = target;
      this.folder = folder;
      this.encoder = new TextEncoder(format, target.id, target.table, spelling);
    }

    @Override
    public Optional<Integer> primaryKey() {
      return target.firstKeyField();
    }

    @Override
    public void write(SeaTunnelRow row) throws IOException {
      byte[] record = encoder.encode(target.map(row));
      if (file == null) {
        // Names sort by time, which is the order in which changes must be read.
        name =
            "part-"
                + System.currentTimeMillis()
                + "-"
                + UUID.randomUUID()
                + (format == Format.CSV ? ".csv" : ".json");
        file = new BufferedOutputStream(folder.createHidden(name), 1 << 16);
        file.write(encoder.header());
      }
      file.write(record);
      file.write('\n');
    }

    @Override
    public Optional<Finished> prepareCommit() throws IOException {
      finished = new Finished();
      finishFile();
      return Optional.of(finished);
    }

    /**
     * The engine's queue may hand over a last row after prepareCommit. It sends the info later
     * still.
     */
    @Override
    public List<Void> snapshotState(long checkpointId) throws IOException {
      finishFile();
      return Collections.emptyList();
    }

    private void finishFile() throws IOException {
      if (file != null) {
        file.close();
        file = null;
        finished.names.add(name);
      }
    }

    @Override
    public void abortPrepare() {}

    @Override
    public void close() throws IOException {
      try (Folder open = folder) {
        if (file != null) {
          file.close();
          open.discard(name);
        }
      }
    }
  }

  private static final class Publisher implements SinkAggregatedCommitter<Finished, Finished> {
    private static final long serialVersionUID = 1L;

    private final Location location;

    Publisher(Location location) {
      this.location = location;
    }

    @Override
    public Finished combine(List<Finished> parts) {
      Finished all = new Finished();
      for (Finished part : parts) {
        if (part != null) {
          StateVersion.check(part.formatVersion);
          all.names.addAll(part.names);
        }
      }
      return all;
    }

    @Override
    public List<Finished> commit(List<Finished> finished) throws IOException {
      List<String> names = combine(finished).names;
      if (!names.isEmpty()) {
        try (Folder folder = location.open()) {
          for (String name : names) {
            folder.publish(name);
          }
        }
      }
      return Collections.emptyList();
    }

    /**
     * The files stay hidden. Deleting them would lose rows if the checkpoint was stored after all.
     */
    @Override
    public void abort(List<Finished> finished) {}

    @Override
    public void close() {}
  }
}
