package io.seatunnelgravitino.runtime.zeta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.Tables;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the side channels do on engines that behave otherwise than those that were run. */
@Timeout(30)
class SideChannelsTest {
  private static final SourceTable TABLE = Tables.source("n integer not null");
  private static final ColumnDefinition NOTE = new ColumnDefinition("note", Types.StringType.get());

  private static SeaTunnelRow row(Object... fields) {
    return new SeaTunnelRow(fields);
  }

  @Test
  void rowsGoInBlocksToASinkThatIsFedDirectly() throws IOException {
    List<SeaTunnelRow> throughTheEngine = new ArrayList<>();
    try (var zeta = new FakeZeta(TABLE, row -> throughTheEngine.add(row) ? row : null, false)) {
      IntStream.range(0, 600).forEach(n -> zeta.output.accept(row(n)));

      assertThat(zeta.checkpoint())
          .isEqualTo(IntStream.range(0, 600).mapToObj(n -> "[" + n + "]").toList());
      assertThat(throughTheEngine).hasSize(2);
    }
  }

  @Test
  void aTransformBehindAQueueSeesEveryRow() throws IOException {
    try (var zeta = new FakeZeta(TABLE, row -> row(10 * (int) row.getField(0)), true)) {
      zeta.output.accept(row(1));
      zeta.output.accept(row(2));

      assertThat(zeta.checkpoint()).containsExactly("[10]", "[20]");
      assertThat(zeta.output.liveColumns()).isEmpty();
    }
  }

  @Test
  void aCopiedPlaceholderIsAnError() throws IOException {
    try (var zeta = new FakeZeta(Tables.source("n integer"), SeaTunnelRow::copy, false)) {
      zeta.output.accept(row(1));

      assertThatThrownBy(zeta::checkpoint).hasStackTraceContaining("Set direct_copy = false");
      assertThat(zeta.target.visible).isEmpty();
    }
  }

  /**
   * The writer would never make room again, and the engine reports its failure only with a further
   * row.
   */
  @Test
  void aReaderDoesNotWaitForAWriterThatHasFailed() throws IOException {
    var zeta = new FakeZeta(TABLE, row -> row, false);
    zeta.output.accept(row((Object) null));

    assertThatThrownBy(
            () -> IntStream.iterate(0, n -> n + 1).forEach(n -> zeta.output.accept(row(n))))
        .hasStackTraceContaining("a row has NULL");
  }

  @Test
  void liveValuesReachTheSinkBesideRowsOfTheSubmittedShape() throws IOException {
    try (var zeta = new FakeZeta(TABLE, row -> row, false)) {
      LiveColumns live = zeta.output.liveColumns().orElseThrow();
      zeta.output.accept(row(1));
      live.add(NOTE);
      zeta.output.accept(row(2, "new"));

      assertThat(zeta.checkpoint()).containsExactly("[1]", "[2, new]");
    }
  }

  @Test
  void aLiveValueThatIsLostWithACopyOfItsRowIsAnError() {
    LiveColumns live = new LiveColumns(TABLE.id(), 1, true);
    LiveColumns.Receiver sink = live.new Receiver();
    SeaTunnelRow older = live.detachValues(row(1));
    live.add(NOTE);
    SeaTunnelRow newer = live.detachValues(row(2, "new"));

    assertThat(sink.valuesOf(older.copy())).isEmpty();
    assertThatThrownBy(() -> sink.valuesOf(newer.copy()))
        .hasMessageContainingAll("GRAVITINO-13", "lost its values", "note");
  }

  @Test
  void aRowThatTheEnginesThreadStillHoldsIsPartOfTheCheckpoint() throws Exception {
    try (var zeta = new FakeZeta(TABLE, row -> row, false)) {
      Object monitor = ((List<?>) FieldUtils.readField(zeta.writer, "runnable", true)).get(0);
      var prepared = zeta.writer.prepareCommit().orElseThrow();

      // The thread takes the row off its queue, and must then wait for this monitor to write it.
      synchronized (monitor) {
        zeta.write(row(1));
        assertThat(zeta.finishCheckpoint(prepared)).containsExactly("[1]");
      }
    }
  }
}
