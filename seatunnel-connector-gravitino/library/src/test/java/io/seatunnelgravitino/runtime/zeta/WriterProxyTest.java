package io.seatunnelgravitino.runtime.zeta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Optional;
import org.apache.seatunnel.api.sink.DefaultSinkWriterContext;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.junit.jupiter.api.Test;

class WriterProxyTest {
  private static final CatalogTable TABLE =
      CatalogTableUtil.getCatalogTable(
          "t",
          new SeaTunnelRowType(
              new String[] {"n"}, new SeaTunnelDataType<?>[] {BasicType.INT_TYPE}));

  private static final class RefusingWriter implements SinkWriter<SeaTunnelRow, String, Void> {
    private boolean closed;

    @Override
    public void write(SeaTunnelRow row) {
      throw new IllegalStateException("a bad row");
    }

    @Override
    public Optional<String> prepareCommit() {
      return Optional.of("prepared");
    }

    @Override
    public void abortPrepare() {}

    @Override
    public void close() {
      closed = true;
    }
  }

  /** Otherwise a job whose last row is refused could end as a success. */
  @Test
  void noCheckpointPassesAfterARowFailed() throws IOException {
    RefusingWriter refusing = new RefusingWriter();
    SinkWriter<SeaTunnelRow, String, Void> writer =
        WriterProxy.around(refusing, TABLE, new DefaultSinkWriterContext(0, 1), event -> {});
    assertThat(writer.prepareCommit()).contains("prepared");

    assertThatThrownBy(() -> writer.write(new SeaTunnelRow(1))).hasMessage("a bad row");

    assertThatThrownBy(writer::prepareCommit).hasMessage("a bad row");
    assertThatThrownBy(() -> writer.snapshotState(1)).hasMessage("a bad row");
    writer.close();
    assertThat(refusing.closed).isTrue();
  }
}
