package io.seatunnelgravitino.transport.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.sink.BatchPublisher;
import io.seatunnelgravitino.runtime.sink.Checkpoint;
import io.seatunnelgravitino.runtime.sink.Commit;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.Journal;
import io.seatunnelgravitino.runtime.sink.Publisher;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import io.seatunnelgravitino.runtime.sink.SharedResources;
import io.seatunnelgravitino.runtime.sink.StagedTable;
import io.seatunnelgravitino.runtime.sink.TableWriter;
import io.seatunnelgravitino.runtime.sink.TargetSchema;
import io.seatunnelgravitino.transport.format.Codec;
import io.seatunnelgravitino.transport.format.RecordWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file for each writer and checkpoint. It is staged under a hidden name, and published by
 * renaming it.
 */
public final class FileSink implements Destination, Publisher, BatchPublisher {
  private static final long serialVersionUID = 1L;

  private final Location location;
  private final Codec codec;
  private final String extension;
  private final TargetSchema schema;

  public FileSink(Location location, Codec codec, String extension, TargetSchema schema) {
    this.location = location;
    this.codec = codec;
    this.extension = extension;
    this.schema = schema;
  }

  @Override
  public Follows follows() {
    return Follows.NO_CHANGES;
  }

  @Override
  public TableWriter openWriter(
      SinkWriter.Context context, SharedResources shared, List<JsonNode> restored)
      throws IOException {
    return new FileWriter(location.open());
  }

  @Override
  public Optional<Publisher> publisher() {
    return Optional.of(this);
  }

  @Override
  public void publish(Commit commit, boolean retry) {
    try (Folder folder = location.open()) {
      for (String name : commit.staged()) {
        folder.publish(name, retry);
      }
    } catch (IOException e) {
      throw Location.failure(location, e);
    }
  }

  @Override
  public Optional<BatchPublisher> batchPublisher() {
    return Optional.of(this);
  }

  @Override
  public Checked check(List<StagedTable> tables, SharedResources shared, Journal journal) {
    return () -> publishAll(tables, journal);
  }

  private static Map<TableId, RowCounts> publishAll(List<StagedTable> tables, Journal journal)
      throws IOException {
    Map<TableId, RowCounts> counts = new HashMap<>();
    for (StagedTable table : tables) {
      table.commit(journal, sinkOf(table));
      counts.put(table.table().id(), new RowCounts(table.rows(), 0, 0));
    }
    return counts;
  }

  @Override
  public void discardFiles(List<StagedTable> tables) throws IOException {
    for (StagedTable table : tables) {
      try (Folder folder = sinkOf(table).location.open()) {
        for (String name : table.staged()) {
          folder.discard(name);
        }
      }
    }
  }

  /** Each table of a block may have a folder of its own. */
  private static FileSink sinkOf(StagedTable table) {
    return ((FileWriter) table.writer()).sink;
  }

  private final class FileWriter extends RecordWriter {
    private final FileSink sink = FileSink.this;
    private final Folder folder;
    private String name = "";
    private @Nullable OutputStream file;

    FileWriter(Folder folder) {
      super(schema, codec);
      this.folder = folder;
    }

    @Override
    protected void write(SeaTunnelRow row, Codec.Encoder encoder) throws IOException {
      byte[] record = encoder.encode(row);
      if (file == null) {
        // Names sort by time, which is the order in which changes must be read.
        name = "part-" + System.currentTimeMillis() + "-" + UUID.randomUUID() + extension;
        file = new BufferedOutputStream(folder.createHidden(name), 1 << 16);
        file.write(encoder.header());
      }
      file.write(record);
      file.write('\n');
    }

    @Override
    public List<String> stage(Checkpoint checkpoint) throws IOException {
      if (file == null) {
        return ImmutableList.of();
      }
      file.close();
      file = null;
      return ImmutableList.of(name);
    }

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
}
