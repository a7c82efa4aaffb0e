package io.seatunnelgravitino.e2e.stream;

import static io.seatunnelgravitino.e2e.stream.Streams.awaitRows;
import static io.seatunnelgravitino.e2e.stream.Streams.option;
import static io.seatunnelgravitino.e2e.stream.Streams.stream;
import static io.seatunnelgravitino.e2e.stream.Streams.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import org.junit.jupiter.api.Test;

/** A stream whose table gains columns while it runs. */
class LiveSchemaIT {
  private static final String ENV = "checkpoint.interval = 300, job.retry.times = 0";
  private static final String ALL = "SELECT * FROM copy ORDER BY id";

  private final Schema schema =
      Suite.postgresql().newSchema().sql("CREATE TABLE t (id int PRIMARY KEY)");
  private final Topic topic = Topic.create(2).send("{'id': 1, 'later': 'too early'}");
  private final String source = table(schema, "t") + option("topic", topic.id());
  private final String sink = table(schema, "copy");

  @Test
  void aMessageWithANewFieldDoesNotWaitForTheNextLook() {
    try (Job job =
        Suite.engine()
            .submit(
                stream(ENV + ", parallelism = 2", source + "schema_refresh_interval = 1h", sink))) {
      awaitRows(job, schema, ALL, "1");

      // The readers have seen this name before, when it was no column.
      schema.sql("ALTER TABLE t ADD later text, ADD n numeric(5,2) NOT NULL DEFAULT 7");
      topic.send("{'id': 2, 'later': 'a'}", "{'id': 3, 'later': 'b', 'n': 1.5}", "{'id': 4}");

      awaitRows(
          job,
          schema,
          "SELECT id, later, n FROM copy WHERE id > 1 ORDER BY id",
          "2|a|7.00",
          "3|b|1.50",
          "4|NULL|7.00");
    }
  }

  @Test
  void aQuietStreamGainsTheColumnAndOutlastsAnOutage() {
    try (Gateway gravitino = Suite.gravitino().newGateway()) {
      String uri = option("uri", gravitino.uri());
      try (Job job =
          Suite.engine()
              .submit(stream(ENV, uri + source + "schema_refresh_interval = 200ms", uri + sink))) {
        awaitRows(job, schema, ALL, "1");
        schema.sql("ALTER TABLE t ADD a int");
        awaitRows(job, schema, ALL, "1|NULL");

        gravitino.down();
        topic.send("{'id': 2, 'a': 20, 'stray': 0}");
        awaitRows(job, schema, ALL, "1|NULL", "2|20");

        gravitino.up();
        schema.sql("ALTER TABLE t ADD b date");
        topic.send("{'id': 3, 'b': '2024-06-01'}");
        awaitRows(job, schema, ALL, "1|NULL|NULL", "2|20|NULL", "3|NULL|2024-06-01");
        assertThat(job.log()).containsOnlyOnce("Going on with the known schema");
      }
    }
  }

  @Test
  void aStockTransformOrSinkKeepsTheStartingSchema() {
    String text =
        """
        env { job.mode = STREAMING, %s }
        source { Gravitino { %s schema_refresh_interval = 200ms, result_table_name = read } }
        transform { Sql { source_table_name = read, result_table_name = mapped, query = "select * from read" } }
        sink {
          Gravitino { %s source_table_name = read }
          Gravitino { %s source_table_name = mapped }
          Console { source_table_name = read }
        }
        """
            .formatted(ENV, source, sink, table(schema, "mapped"));

    try (Job job = Suite.engine().submit(text)) {
      awaitRows(job, schema, ALL, "1");
      schema.sql("ALTER TABLE t ADD a int");
      topic.send("{'id': 2, 'a': 20}");

      awaitRows(job, schema, ALL, "1|NULL", "2|20");
      awaitRows(job, schema, "SELECT * FROM mapped ORDER BY id", "1", "2");
    }
  }

  @Test
  void zeroTurnsItOff() {
    try (Job job =
        Suite.engine().submit(stream(ENV, source + "schema_refresh_interval = 0", sink))) {
      awaitRows(job, schema, ALL, "1");
      schema.sql("ALTER TABLE t ADD a int");
      topic.send("{'id': 2, 'a': 20}");

      awaitRows(job, schema, ALL, "1", "2");
      assertThat(job.log()).contains("has no column for the field a");
    }
  }
}
