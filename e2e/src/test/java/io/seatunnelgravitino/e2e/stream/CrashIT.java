package io.seatunnelgravitino.e2e.stream;

import static io.seatunnelgravitino.e2e.stream.Streams.awaitRows;
import static io.seatunnelgravitino.e2e.stream.Streams.option;
import static io.seatunnelgravitino.e2e.stream.Streams.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Postgresql;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import io.seatunnelgravitino.e2e.support.Await;
import io.seatunnelgravitino.e2e.support.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A topic into PostgreSQL on a cluster, while everything around the job fails in turn. */
@Tag("full")
class CrashIT {
  private static final int KEYS = 1_000;
  private static final int PARTITIONS = 4;
  private static final Duration LIMIT = Duration.ofMinutes(4);

  private final Topic topic = Topic.create(PARTITIONS);
  private final AtomicInteger sent = new AtomicInteger();
  private volatile int firstWithNote = Integer.MAX_VALUE;

  @Test
  void noRowIsLost() throws Exception {
    try (Postgresql database = Postgresql.embedded();
        Gateway gravitino = Suite.gravitino().newGateway();
        Engine cluster = Engine.startCluster(Suite.home(), Suite.gravitino().environment())) {
      Schema schema =
          DatabaseCatalog.register(Names.unique("pg"), database)
              .newSchema()
              .sql("CREATE TABLE t (id int PRIMARY KEY, seq int NOT NULL)");
      Job job = cluster.submit(job(schema, option("uri", gravitino.uri())));
      ScheduledExecutorService producer = Executors.newSingleThreadScheduledExecutor();
      Future<?> producing =
          producer.scheduleWithFixedDelay(this::send, 0, 5, TimeUnit.MILLISECONDS);
      try {
        awaitProgress(job, schema);
        replaceWorker(cluster, job, schema);

        schema.sql("ALTER TABLE t ADD note text");
        firstWithNote = sent.get() + 50;
        awaitProgress(job, schema);
        replaceWorker(cluster, job, schema);

        database.restart();
        awaitProgress(job, schema);

        gravitino.down();
        Instant end = Instant.now().plusSeconds(60);
        while (Instant.now().isBefore(end)) {
          awaitProgress(job, schema);
        }
        gravitino.up();
        replaceWorker(cluster, job, schema);
        assertThat(producing).isNotDone();
      } finally {
        producer.shutdown();
        assertThat(producer.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
      }
      topic.flush();

      int total = sent.get();
      awaitRows(job, schema, "SELECT count(DISTINCT seq) FROM keyless", String.valueOf(total));
      assertThat(schema.rows("SELECT DISTINCT id, seq, note FROM keyless ORDER BY seq"))
          .isEqualTo(IntStream.range(0, total).mapToObj(this::row).toList());
      awaitRows(
          job,
          schema,
          "SELECT id, seq, note FROM keyed ORDER BY seq",
          IntStream.range(total - KEYS, total).mapToObj(this::row).toArray(String[]::new));
      System.out.printf(
          "%d messages; the keyless table repeats %s%n",
          total, schema.row("SELECT count(*) - count(DISTINCT seq) FROM keyless"));
      job.cancel();
    }
  }

  private String job(Schema schema, String uri) {
    return """
        env { job.mode = STREAMING, parallelism = 2, checkpoint.interval = 1000
              job.retry.times = 100, job.retry.interval.seconds = 2 }
        source { Gravitino { %s schema_refresh_interval = 5s, result_table_name = read } }
        sink {
          Gravitino { %s source_table_name = read }
          Gravitino { %s source_table_name = read, primary_keys = [] }
        }
        """
        .formatted(
            uri + table(schema, "t") + option("topic", topic.id()),
            uri + table(schema, "keyed"),
            uri + table(schema, "keyless"));
  }

  /** Each key comes again and again, always to the same partition. */
  private void send() {
    int seq = sent.get();
    String note = seq >= firstWithNote ? ", 'note': 'n" + seq + "'" : "";
    topic.sendTo(seq % KEYS % PARTITIONS, "{'id': " + seq % KEYS + ", 'seq': " + seq + note + "}");
    sent.incrementAndGet();
  }

  private String row(int seq) {
    return seq % KEYS + "|" + seq + "|" + (seq >= firstWithNote ? "n" + seq : "NULL");
  }

  private void replaceWorker(Engine cluster, Job job, Schema schema) {
    cluster.killWorker();
    cluster.startWorker();
    awaitProgress(job, schema);
  }

  /** Waits for a message that has not been sent yet. */
  private void awaitProgress(Job job, Schema schema) {
    String query = "SELECT 1 FROM keyless WHERE seq > " + (sent.get() + 100) + " LIMIT 1";
    Await.until(
        "rows flow",
        LIMIT,
        () -> !Streams.rowsSoFar(schema, query).isEmpty() || job.status().equals("FAILED"));
    if (job.status().equals("FAILED")) {
      job.await().assertSucceeded();
    }
  }
}
