package io.seatunnelgravitino.e2e.stream;

import static io.seatunnelgravitino.e2e.stream.Streams.awaitRows;
import static io.seatunnelgravitino.e2e.stream.Streams.option;
import static io.seatunnelgravitino.e2e.stream.Streams.stream;
import static io.seatunnelgravitino.e2e.stream.Streams.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Example;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.support.Names;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Topics on a real broker, as source and sink. */
class TopicIT {
  private static final String IDS = "SELECT id FROM copy ORDER BY id";

  private final Schema schema = Suite.postgresql().newSchema();
  private final Topic topic = Topic.create(2);
  private final String onTopic = table(schema, "t") + option("topic", topic.id());

  @ParameterizedTest
  @ValueSource(strings = {"json", "csv", "canal_json"})
  void everyValueSurvivesATopic(String format) {
    schema.sql(Streams.WIDE_TABLE);
    roundTrip(format);
  }

  @Test
  void avroGoesThroughTheStockCodeOrIsRefused() {
    schema.sql(
        """
        CREATE TABLE t (id int PRIMARY KEY, "Name" text, small smallint, price numeric(20,2), zoned timestamptz, tags int[]);
        INSERT INTO t VALUES (1, 'é', -3, 123456789012345678.90, '2024-11-03 06:30:00.5+00', '{1}')
        """);
    roundTrip("avro");

    topic.send("{'id': 2}");
    assertThat(Suite.run(onTopic + "format = avro", table(schema, "copy")).assertFailed())
        .contains("is not Avro");
    schema.sql("UPDATE t SET small = NULL");
    assertThat(Suite.run(table(schema, "t"), onTopic + "format = avro").assertFailed())
        .contains("column small: a row has NULL");
  }

  @Test
  void writesKeyedMessagesAndFailsOnOneThatKafkaRefuses() {
    schema.sql(
        "CREATE TABLE click (id int PRIMARY KEY, page text); INSERT INTO click VALUES (1, 'a')");
    Example example =
        Example.named("postgresql-to-topic.conf")
            .with("dwh_pg.events", schema)
            .with("kafka_prod.default.clicks", topic.id());

    example.run().assertSucceeded();
    assertThat(topic.messages()).containsExactly("{\"id\":1} {\"id\":1,\"page\":\"a\"}");

    schema.sql("UPDATE click SET page = repeat('x', 2000000)");
    assertThat(example.run().assertFailed()).contains("did not take a message", "max.request.size");
  }

  @Test
  void aBadMessageFailsTheJobOrIsCounted() {
    schema.sql("CREATE TABLE t (id int)");
    topic.send("{'id': 1}", "{'id': 1.9}", null, "{'id': 4}");

    assertThat(Suite.run(onTopic, table(schema, "copy")).assertFailed())
        .contains("topic " + topic.name() + ", partition 1, offset 0, column id: the value '1.9'");

    Job job =
        Suite.engine()
            .submit(
                Suite.job(onTopic + "bad_records = skip, parallelism = 3", table(schema, "copy")));
    job.await().assertSucceeded();
    assertThat(schema.rows(IDS)).containsExactly("1", "4");
    assertThat(job.metrics()).contains("GravitinoSkippedRecords", "GravitinoTombstones");
  }

  @Test
  void aBatchJobGoesOnWhereItsGroupLeftOffAndSeesNoAbortedMessage() {
    schema.sql("CREATE TABLE t (id int)");
    String source =
        table(schema, "t")
            + "connector = Kafka, options {\n"
            + option("bootstrap.servers", Topic.broker())
            + option("topic", topic.name())
            + option("consumer.group", Names.unique("group"))
            + "}";
    topic.send("{'id': 1}", "{'id': 2}");
    // A job that fails as it publishes has not consumed them.
    schema.sql("CREATE TABLE strict (id int CHECK (id > 1)); INSERT INTO strict VALUES (5)");
    assertThat(Suite.run(source, table(schema, "strict")).assertFailed())
        .contains("break a constraint");
    Suite.run(source, table(schema, "copy")).assertSucceeded();

    try (var producer =
        Topic.producer(Map.of("transactional.id", topic.name(), "compression.type", "zstd"))) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(topic.name(), 0, null, "{\"id\": 3}"));
      producer.commitTransaction();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(topic.name(), 0, null, "{\"id\": 99}"));
      producer.flush();
      producer.abortTransaction();
    }
    Suite.run(source, table(schema, "copy")).assertSucceeded();

    assertThat(schema.rows(IDS)).containsExactly("1", "2", "3");
  }

  @Test
  void startsWhereItIsToldAndRefusesOffsetsThatKafkaLacks() throws InterruptedException {
    schema.sql("CREATE TABLE t (id int)");
    topic.send("{'id': 1}", "{'id': 2}");
    Thread.sleep(5);
    long between = System.currentTimeMillis();
    topic.send("{'id': 3}");
    String sink = table(schema, "copy") + "data_save_mode = DROP_DATA";
    String offsets = "options { start_mode = specific_offsets, start_mode.offsets { %s-0 = %d } }";

    Suite.run(
            onTopic + "options { start_mode = timestamp, start_mode.timestamp = " + between + " }",
            sink)
        .assertSucceeded();
    assertThat(schema.rows(IDS)).containsExactly("3");
    Suite.run(onTopic + offsets.formatted(topic.name(), 1), sink).assertSucceeded();
    assertThat(schema.rows(IDS)).containsExactly("2", "3");

    try (Admin admin = Topic.admin()) {
      Unchecked.run(
          () ->
              admin
                  .deleteRecords(
                      Map.of(new TopicPartition(topic.name(), 0), RecordsToDelete.beforeOffset(1)))
                  .all()
                  .get());
    }
    assertThat(Suite.run(onTopic + offsets.formatted(topic.name(), 0), sink).assertFailed())
        .contains("Kafka no longer holds the offsets");
  }

  @Test
  void appliesDebeziumsChanges() {
    schema.sql("CREATE TABLE orders (id int PRIMARY KEY, state text NOT NULL)");
    topic
        .sendTo(0, "{'op': 'c', 'after': {'id': 1, 'state': 'new'}}")
        .sendTo(0, "{'op': 'c', 'after': {'id': 2, 'state': 'new'}}")
        .sendTo(0, "{'op': 'c', 'after': {'id': 3, 'state': 'new'}}")
        .sendTo(0, "{'op': 'u', 'before': null, 'after': {'id': 1, 'state': 'paid'}}")
        .sendTo(0, "{'op': 'u', 'before': {'id': 3}, 'after': {'id': 4, 'state': 'moved'}}")
        .sendTo(0, "{'op': 'd', 'before': {'id': 2, 'state': null}}")
        .sendTo(0, null)
        .flush();
    Schema staging = Suite.postgresql().newSchema();
    Example example =
        Example.named("debezium-to-postgresql.conf")
            .with("shop_pg.shop", schema)
            .with("dwh_pg.staging", staging)
            .with("kafka_prod.default.orders", topic.id());

    try (Job job = Suite.engine().submit(example.text())) {
      awaitRows(job, staging, "SELECT * FROM orders ORDER BY id", "1|paid", "4|moved");
    }
  }

  @Test
  void aQuietTopicsRowArrivesWithinOneCheckpointInterval() {
    schema.sql("CREATE TABLE click (id int PRIMARY KEY)");
    Schema staging = Suite.postgresql().newSchema();
    Example example =
        Example.named("topic-to-postgresql.conf")
            .with("dwh_pg.events", schema)
            .with("dwh_pg.staging", staging)
            .with("kafka_prod.default.clicks", topic.id());

    try (Job job = Suite.engine().submit(example.text())) {
      topic.send("{'id': 0}");
      awaitRows(job, staging, "SELECT max(id) FROM click", "0");
      for (int id = 1; id <= 3; id++) {
        Instant sent = Instant.now();
        topic.send("{'id': " + id + "}");
        awaitRows(job, staging, "SELECT max(id) FROM click", String.valueOf(id));
        // Each is sent just after a checkpoint, the worst moment. The second is for the test's own
        // polling.
        assertThat(Duration.between(sent, Instant.now())).isLessThan(Duration.ofSeconds(2 + 1));
      }
    }
  }

  @Test
  void aSavepointKeepsTheOffsetsAndANewPartitionIsReadFromItsStart() throws Exception {
    schema.sql("CREATE TABLE t (id int)");
    String text =
        stream(
            "checkpoint.interval = 500, parallelism = 2",
            onTopic + "options { partition-discovery.interval-millis = 300 }",
            table(schema, "copy"));
    topic.send("{'id': 1}", "{'id': 2}");

    try (Job first = Suite.engine().submit(text)) {
      awaitRows(first, schema, IDS, "1", "2");
      first.savepoint();
      topic.send("{'id': 3}", "{'id': 4}");
      try (Job second = first.restore(text);
          Admin admin = Topic.admin();
          var producer = Topic.producer(Map.of())) {
        awaitRows(second, schema, IDS, "1", "2", "3", "4");
        admin.createPartitions(Map.of(topic.name(), NewPartitions.increaseTo(3))).all().get();
        producer.send(new ProducerRecord<>(topic.name(), 2, null, "{\"id\": 5}")).get();
        awaitRows(second, schema, IDS, "1", "2", "3", "4", "5");
      }
    }
  }

  private void roundTrip(String format) {
    Suite.run(table(schema, "t"), onTopic + option("format", format)).assertSucceeded();
    Suite.run(onTopic + option("format", format), table(schema, "copy")).assertSucceeded();

    assertThat(schema.rows("SELECT * FROM copy ORDER BY id"))
        .isEqualTo(schema.rows("SELECT * FROM t ORDER BY id"));
  }
}
