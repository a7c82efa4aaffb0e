package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.SinkCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Writes one table of a PostgreSQL or MySQL catalog. */
final class JdbcSink implements SeaTunnelSink<SeaTunnelRow, byte[], JdbcSink.HeldRows, Void> {
  private static final long serialVersionUID = 1L;

  private final Dialect dialect;
  private final SinkTable table;

  /** Rows to commit once the checkpoint is complete. The engine hands it back within the task. */
  static final class HeldRows implements Serializable {
    private static final long serialVersionUID = 1L;

    private final transient WriteSession session;

    HeldRows(WriteSession session) {
      this.session = session;
    }
  }

  private static final class Committer implements SinkCommitter<HeldRows> {
    private static final long serialVersionUID = 1L;

    @Override
    public List<HeldRows> commit(List<HeldRows> all) {
      all.forEach(rows -> rows.session.commitHeld());
      return Collections.emptyList();
    }

    /** The task restarts from the checkpoint before, so the rows will come again. */
    @Override
    public void abort(List<HeldRows> all) {
      all.forEach(rows -> rows.session.close());
    }
  }

  JdbcSink(Dialect dialect, SinkTable table) {
    this.dialect = dialect;
    this.table = table;
  }

  @Override
  public String getPluginName() {
    return GravitinoOptions.IDENTIFIER;
  }

  @Override
  public JdbcWriter createWriter(SinkWriter.Context context) {
    return restoreWriter(context, ImmutableList.of());
  }

  @Override
  public JdbcWriter restoreWriter(SinkWriter.Context context, List<byte[]> states) {
    return new JdbcWriter(dialect, table, context.getNumberOfParallelSubtasks() > 1, states);
  }

  @Override
  public Optional<Serializer<byte[]>> getWriterStateSerializer() {
    return Optional.of(Checkpoints.AS_IS);
  }

  @Override
  public Optional<SinkCommitter<HeldRows>> createCommitter() {
    return Optional.of(new Committer());
  }
}
