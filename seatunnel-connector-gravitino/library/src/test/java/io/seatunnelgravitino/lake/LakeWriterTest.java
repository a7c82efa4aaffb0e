package io.seatunnelgravitino.lake;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.Tables;
import io.seatunnelgravitino.backend.SinkTable;
import io.seatunnelgravitino.config.Settings;
import io.seatunnelgravitino.iceberg.IcebergBackend;
import io.seatunnelgravitino.model.TableId;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.junit.jupiter.api.Test;

class LakeWriterTest {
  /** Otherwise a job whose last row is refused could end as a success. */
  @Test
  void noCheckpointPassesAfterARowFailed() {
    Settings settings = new Settings(Map.of("uri", "http://127.0.0.1:1", "metalake", "m"));
    SinkTable table = new SinkTable(new TableId("c", "s", "t"), settings, Tables.table("id long"));
    LakeWriter writer = new LakeWriter(new LakeSink(IcebergBackend::new, table), List.of());
    SeaTunnelRow row = new SeaTunnelRow(new Object[] {1L});
    row.setRowKind(RowKind.DELETE);

    assertThatThrownBy(() -> writer.write(row)).hasMessageContaining("only appended");
    assertThatThrownBy(writer::prepareCommit).hasMessageContaining("only appended");
    assertThatThrownBy(() -> writer.snapshotState(1)).hasMessageContaining("only appended");
  }
}
