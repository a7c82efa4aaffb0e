package io.seatunnelgravitino.runtime.zeta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.seatunnel.api.event.Event;
import org.apache.seatunnel.api.event.EventListener;
import org.apache.seatunnel.api.sink.DefaultSinkWriterContext;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class DirectLinkTest {
  private final String group = UUID.randomUUID().toString();
  private final List<Object> written = new ArrayList<>();

  /** With the fields of Zeta's own. */
  private record Location(String taskGroupLocation) {}

  private record Listener(Location taskLocation) implements EventListener {
    @Override
    public void onEvent(Event event) {}
  }

  private final class Writer implements SinkWriter<SeaTunnelRow, Void, Void> {
    @Override
    public void write(SeaTunnelRow row) {
      written.add(row.getField(0));
    }

    @Override
    public Optional<Void> prepareCommit() {
      return Optional.empty();
    }

    @Override
    public void abortPrepare() {}

    @Override
    public void close() {}
  }

  private static CatalogTable table(String name) {
    return CatalogTableUtil.getCatalogTable(
        name,
        new SeaTunnelRowType(new String[] {"n"}, new SeaTunnelDataType<?>[] {BasicType.INT_TYPE}));
  }

  private DirectLink offer(String table) {
    Listener listener = new Listener(new Location(group));
    return DirectLink.offer(
        new Writer(), table(table), new DefaultSinkWriterContext(0, 1, listener));
  }

  private static RowList block(int... values) {
    RowList block = new RowList();
    Arrays.stream(values).forEach(value -> block.add(new SeaTunnelRow(new Object[] {value}), 4));
    return block;
  }

  @Test
  void aBlockIsWrittenWhenItsCarrierArrives() throws Exception {
    DirectLink link = offer("a");
    SeaTunnelRow carrier = link.put(block(2, 3));

    link.write(new SeaTunnelRow(new Object[] {1}));
    link.write(carrier);

    assertThat(written).containsExactly(1, 2, 3);
  }

  /** All tables have one writing thread, so nothing would ever make room again. */
  @Test
  @Timeout(10)
  void aReaderDoesNotWaitOnceTheWriterOfAnotherTableHasFailed() throws InterruptedException {
    DirectLink failed = offer("a");
    DirectLink other = offer("b");

    failed.close();
    SeaTunnelRow carrier = other.put(block(0));
    for (int n = 1; n < 100; n++) {
      other.put(block(n));
    }

    assertThatThrownBy(() -> other.write(carrier)).isInstanceOf(RuntimeException.class);
    assertThat(written).isEmpty();
  }

  @Test
  void aRestartedWriterIsFoundAndOneOfTwoIsNot() {
    offer("a").close();
    DirectLink restarted = offer("a");
    assertThat(DirectLink.find(group, table("a"))).contains(restarted);

    DirectLink twin = offer("a");
    assertThat(DirectLink.find(group, table("a"))).isEmpty();
    twin.close();
  }
}
