package io.seatunnelgravitino.runtime.zeta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.Tables;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.MemoryTable;
import io.seatunnelgravitino.runtime.sink.StagedRows;
import io.seatunnelgravitino.runtime.sink.TestSink;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.seatunnel.api.sink.DefaultSinkWriterContext;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The events of SeaTunnel 3, by the names and getters that its source has. */
public class SchemaEventsTest {
  public record AlterTableCommentEvent() {}

  public record AlterColumnCommentEvent(String getColumn) {}

  public record AlterTableColumnsEvent(List<Object> getEvents) {}

  public record AlterTableDropColumnEvent(String getColumn) {}

  public record RestoreTableSchemaEvent(CatalogTable getRestoredTable) {}

  public record AlterTableNameEvent() {}

  private static SinkWriter<SeaTunnelRow, StagedRows, byte[]> writer(MemoryTable target) {
    return new TestSink(Tables.sink(Tables.table("a integer", "b integer"), true), target)
        .createWriter(new DefaultSinkWriterContext(0, 1));
  }

  private static void send(SinkWriter<?, ?, ?> writer, Object event) {
    ((WriterProxy) Proxy.getInvocationHandler(writer)).inlet.receiver.onSchemaChange(event);
  }

  @ParameterizedTest
  @EnumSource(Destination.Follows.class)
  void commentsArePassedOverByEveryKindOfTarget(Destination.Follows follows) {
    MemoryTable target = new MemoryTable(follows, () -> {});
    var writer = writer(target);

    send(writer, new AlterTableCommentEvent());
    send(writer, new AlterTableColumnsEvent(List.of(new AlterColumnCommentEvent("a"))));

    assertThat(target.evolutions).containsExactly("[a, b] after 0 events");
  }

  @Test
  void aChangeBesideACommentIsApplied() {
    MemoryTable target = new MemoryTable();

    send(
        writer(target),
        new AlterTableColumnsEvent(
            List.of(new AlterColumnCommentEvent("a"), new AlterTableDropColumnEvent("b"))));

    assertThat(target.evolutions).endsWith("[a] after 1 events");
  }

  @Test
  void aRestoredSchemaIsThatOfTheRowsAndDropsNothing() throws IOException {
    MemoryTable target = new MemoryTable();
    var writer = writer(target);

    send(writer, new RestoreTableSchemaEvent(Tables.table("b integer", "c string", "a integer")));
    writer.write(new SeaTunnelRow(new Object[] {1, "x", 2}));

    assertThat(target.evolutions).endsWith("[b, c, a] after 0 events");
  }

  @Test
  void anyOtherEventIsRefusedByName() {
    assertThatThrownBy(() -> send(writer(new MemoryTable()), new AlterTableNameEvent()))
        .hasMessageContainingAll("GRAVITINO-09", "AlterTableNameEvent");
  }
}
