package io.seatunnelgravitino.e2e.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.matrix.LakePlace;
import io.seatunnelgravitino.e2e.standin.Json;
import io.seatunnelgravitino.e2e.stream.Fileset;
import io.seatunnelgravitino.e2e.stream.Topic;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;

/**
 * An empty place for rows of {@code id} and {@code name}, with no key that would hide a repeat.
 *
 * @param options what a Gravitino source or sink needs to use it
 * @param rows reads it without the connector, each row as {@code id|name}
 */
record Endpoint(String options, Supplier<List<String>> rows) {
  private static final org.apache.iceberg.Schema PARQUET_COLUMNS =
      new org.apache.iceberg.Schema(
          Types.NestedField.optional(1, "id", Types.IntegerType.get()),
          Types.NestedField.optional(2, "name", Types.StringType.get()));

  static Endpoint database() {
    Schema schema = newTable();
    return new Endpoint(table(schema) + "primary_keys = []", () -> schema.rows("TABLE t"));
  }

  /**
   * The release ran its save modes before the first row, so a restore must not run them at the end.
   */
  Endpoint replacedBy(String saveMode) {
    return new Endpoint(options + "\n" + saveMode, rows);
  }

  static Endpoint stockJdbcSink() {
    Schema schema = newTable();
    String insert = "query = \"INSERT INTO " + schema.name() + ".t VALUES (?, ?)\"";
    return new Endpoint(stockJdbc(schema, insert), () -> schema.rows("TABLE t"));
  }

  static Endpoint lake(LakePlace lake) {
    return new Endpoint(
        "table = \"" + lake.id("t") + "\"\n",
        () -> lake.tables().isEmpty() ? List.of() : lake.rows("t"));
  }

  static Endpoint topic(Topic topic) {
    return new Endpoint(
        table(newTable()) + "topic = \"" + topic.id() + "\"\n",
        () ->
            topic.messages().stream()
                .map(message -> fromJson(message.substring(message.indexOf(' '))))
                .toList());
  }

  /** Of the formats, only {@code json} and {@code parquet} can be read back. */
  static Endpoint fileset(Fileset files, String format) {
    return new Endpoint(
        table(newTable()) + "fileset = \"" + files.id() + "\", format = " + format + "\n",
        () -> Unchecked.get(() -> read(files, format)));
  }

  static Schema newTable() {
    return Suite.postgresql().newSchema().sql("CREATE TABLE t (id int, name text)");
  }

  static String table(Schema schema) {
    return "table = \"" + schema.id("t") + "\"\n";
  }

  /** Options that leave the rows of a table to the stock Jdbc connector. */
  static String stockJdbc(Schema schema, String moreOptions) {
    Map<String, String> login = schema.catalog().database().catalogProperties();
    return table(schema)
        + """
        connector = Jdbc
        options { driver = org.postgresql.Driver, url = "%s", user = "%s", password = "%s", %s }
        """
            .formatted(
                login.get("jdbc-url"),
                login.get("jdbc-user"),
                login.get("jdbc-password"),
                moreOptions);
  }

  /** Lists only the top folder: writers keep unfinished files below it, or under hidden names. */
  private static List<String> read(Fileset files, String format) throws IOException {
    List<String> rows = new ArrayList<>();
    try (var listing = Files.newDirectoryStream(files.folder(), "[!._]*." + format)) {
      for (Path file : listing) {
        rows.addAll(
            format.equals("json")
                ? Files.readAllLines(file, UTF_8).stream().map(Endpoint::fromJson).toList()
                : fromParquet(file));
      }
    }
    return rows;
  }

  private static String fromJson(String text) {
    JsonNode row = Unchecked.get(() -> Json.MAPPER.readTree(text));
    return row.path("id").asText() + "|" + row.path("name").asText();
  }

  private static List<String> fromParquet(Path file) throws IOException {
    List<String> rows = new ArrayList<>();
    try (CloseableIterable<Record> records =
        Parquet.read(org.apache.iceberg.Files.localInput(file.toFile()))
            .project(PARQUET_COLUMNS)
            .createReaderFunc(type -> GenericParquetReaders.buildReader(PARQUET_COLUMNS, type))
            .build()) {
      records.forEach(record -> rows.add(record.get(0) + "|" + record.get(1)));
    }
    return rows;
  }
}
