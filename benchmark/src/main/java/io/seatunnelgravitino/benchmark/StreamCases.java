package io.seatunnelgravitino.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.benchmark.Bench.Baseline;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.kafka.KafkaBroker;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.BufferedWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Messages and files into a new PostgreSQL table with a primary key. */
final class StreamCases {
  private static final int PARTS = 4;

  /** The stock readers need the same number of digits after the second in every row. */
  private static final String ROWS =
      """
      SELECT id, customer, name, amount,
        to_char(placed_at, 'YYYY-MM-DD"T"HH24:MI:SS.MS') AS placed_at, note FROM t
      """;

  private StreamCases() {}

  static void kafka(Bench bench) {
    int rows = bench.scaled(Orders.USUAL_ROWS);
    Schema orders = Orders.inPostgresql(rows);
    String topic = KafkaBroker.newTopic(PARTS);
    Map<String, Object> settings =
        Map.of("bootstrap.servers", KafkaBroker.address(), "batch.size", 1 << 18, "linger.ms", 50);
    try (KafkaProducer<byte[], byte[]> producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      AtomicInteger sent = new AtomicInteger();
      copyOut(
          orders,
          "COPY (SELECT row_to_json(r) FROM (" + ROWS + ") r) TO STDOUT",
          line ->
              producer.send(
                  new ProducerRecord<>(topic, sent.getAndIncrement() % PARTS, null, line)));
    }
    compare(
        bench,
        Bench.count(rows, "JSON messages") + ", Kafka to PostgreSQL",
        orders,
        "topic = \"kafka.default.%s\", format = json".formatted(topic),
        """
        Kafka {
          bootstrap.servers = "%s", topic = "%s", format = json, start_mode = earliest
          commit_on_checkpoint = false, kafka.config { max.poll.records = 10000 }
          %s
        }
        """
            .formatted(KafkaBroker.address(), topic, Orders.STOCK_SCHEMA),
        StockJdbc.BEST_PARALLELISM);
  }

  static void csv(Bench bench) {
    int rows = bench.scaled(Orders.USUAL_ROWS);
    Schema orders = Orders.inPostgresql(rows);
    Path folder = Build.newDirectory("csv");
    for (int part = 0; part < PARTS; part++) {
      Path file = folder.resolve(part + ".csv");
      String copy =
          "COPY (%s WHERE id %% %d = %d) TO STDOUT (FORMAT csv, HEADER)"
              .formatted(ROWS, PARTS, part);
      Unchecked.run(
          () -> {
            try (BufferedWriter out = Files.newBufferedWriter(file)) {
              copyOut(
                  orders, copy, line -> Unchecked.run(() -> out.write(new String(line, UTF_8))));
            }
          });
    }
    String path = Hocon.settings(Map.of("path", folder.toString()));
    compare(
        bench,
        Bench.count(rows, "rows") + ", " + PARTS + " CSV files to PostgreSQL",
        orders,
        "connector = LocalFile, format = csv, options { " + path + " }",
        """
        LocalFile {
          %s, file_format_type = csv, skip_header_row_number = 1
          %s
        }
        """
            .formatted(path, Orders.STOCK_SCHEMA),
        // With more readers, the stock source of 2.3.8 reads some files twice.
        1);
  }

  private static void copyOut(Schema schema, String copy, Consumer<byte[]> lines) {
    Unchecked.run(
        () -> {
          try (Connection connection = schema.catalog().database().connect(schema.name())) {
            CopyOut out = connection.unwrap(PGConnection.class).getCopyAPI().copyOut(copy);
            for (byte[] line = out.readFromCopy(); line != null; line = out.readFromCopy()) {
              lines.accept(line);
            }
          }
        });
  }

  /** The table that the records came from is their schema for the connector. */
  private static void compare(
      Bench bench,
      String work,
      Schema orders,
      String sourceOptions,
      String stockSource,
      int stockReaders) {
    String expected = Databases.digest(orders);
    Function<Function<Schema, LocalJob>, Supplier<Measurement>> checked =
        job ->
            () ->
                Databases.checked(
                    Suite.postgresql().newSchema(),
                    to -> job.apply(to).run(),
                    Databases::digest,
                    expected);
    String source = LocalJob.table(orders.id(Databases.TABLE)) + ", " + sourceOptions;
    String stockWriting =
        StockJdbc.COPY
            + ", multi_table_sink_replica = "
            + StockJdbc.BEST_PARALLELISM / stockReaders;
    bench.compare(
        work,
        checked.apply(to -> LocalJob.connector(source, LocalJob.table(to.id(Databases.TABLE)))),
        new Baseline(
            "Stock connectors at their best",
            Target.faster(2),
            checked.apply(
                to -> {
                  Databases.createLike(orders, to);
                  String sink = StockJdbc.bestSink(to, StockJdbc.BATCH_ROWS, stockWriting);
                  return LocalJob.of(stockSource, sink).withParallelism(stockReaders);
                })));
    Databases.drop(orders);
  }
}
