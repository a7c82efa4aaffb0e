package io.seatunnelgravitino.e2e.stream;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.matrix.IcebergPlace;
import io.seatunnelgravitino.e2e.support.Await;
import java.util.List;
import org.junit.jupiter.api.Test;

class TopicIntoIcebergIT {
  @Test
  void aRunningStreamAddsAColumn() {
    Schema typed = Suite.postgresql().newSchema().sql("CREATE TABLE t (id int)");
    Topic topic = Topic.create(1).send("{'id': 1}");
    IcebergPlace lake = IcebergPlace.missing();
    String text =
        Streams.stream(
            "checkpoint.interval = 200",
            Streams.table(typed, "t")
                + Streams.option("topic", topic.id())
                + "format = json, schema_refresh_interval = 200ms",
            Streams.option("table", lake.id("t")));

    try (Job job = Suite.engine().submit(text)) {
      await(lake, "1");
      typed.sql("ALTER TABLE t ADD note text");
      Await.until("the column is added", Streams.PATIENCE, () -> lake.columns("t").size() == 2);
      topic.send("{'id': 2, 'note': 'new'}");
      await(lake, "1|NULL", "2|new");
    }
  }

  private static void await(IcebergPlace lake, String... rows) {
    Await.until(
        "the table has " + List.of(rows),
        Streams.PATIENCE,
        () -> !lake.tables().isEmpty() && lake.rows("t").equals(List.of(rows)));
  }
}
