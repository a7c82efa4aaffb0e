package io.seatunnelgravitino.runtime.sink;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.seatunnel.api.sink.SinkCommitter;
import org.jspecify.annotations.Nullable;

/**
 * What one writer staged for one checkpoint, on its way to the committer. It is no part of the
 * checkpoint. The engine asks for it in {@code prepareCommit} and sends it after {@code
 * snapshotState}, which fills it.
 */
public final class StagedRows implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Known only within the writer's task. */
  private final transient GravitinoSinkWriter writer;

  private @Nullable ArrayList<String> staged;

  /** Tells each writer, in its own task, what became of its checkpoint. */
  public static final class Notifier implements SinkCommitter<StagedRows> {
    private static final long serialVersionUID = 1L;

    @Override
    public List<StagedRows> commit(List<StagedRows> all) {
      all.forEach(rows -> rows.writer.checkpointComplete());
      return ImmutableList.of();
    }

    @Override
    public void abort(List<StagedRows> all) {
      all.forEach(rows -> rows.writer.checkpointAborted());
    }
  }

  StagedRows(GravitinoSinkWriter writer) {
    this.writer = writer;
  }

  void fill(List<String> items) {
    staged = new ArrayList<>(items);
  }

  List<String> items() {
    if (staged == null) {
      throw new ConnectorException(
          ErrorCode.UNSUPPORTED,
          "this SeaTunnel asks for a commit before the writer has passed the checkpoint.");
    }
    return staged;
  }
}
