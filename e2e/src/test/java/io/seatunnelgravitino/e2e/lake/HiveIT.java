package io.seatunnelgravitino.e2e.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.matrix.HivePlace;
import io.seatunnelgravitino.e2e.support.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("full")
class HiveIT extends LakeJobs {
  private static final String ALL = "SELECT * FROM t ORDER BY id";

  @Override
  HivePlace newPlace() {
    return HivePlace.missing();
  }

  @Override
  Engine engine() {
    return HiveCatalog.engine();
  }

  private List<String> readBack(HivePlace hive, String query) {
    Schema back = Suite.postgresql().missingSchema();
    copy(hive.id("t"), back.id("t"), "").assertSucceeded();
    return back.rows(query);
  }

  private static void alter(HivePlace hive, Consumer<Table> change) {
    Table table = hive.table("t");
    change.accept(table);
    HiveCatalog.call(
        client -> {
          client.alter_table(hive.name(), "t", table);
          return table;
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet", "textfile"})
  void everyTypeComesBackAsItWent(String format) {
    Schema from =
        postgresql(
            """
        CREATE TABLE t (id int, s smallint, l bigint, f real, d double precision, n numeric(38,10), ok boolean,
          txt text, v varchar(3), raw bytea, day date, local timestamp, nums int[], seen timestamp[]);
        INSERT INTO t VALUES
          (1, -32768, -9223372036854775808, 'NaN', '-Infinity', -1234567890123456789012345678.0123456789, true,
           ' 😀,"\\', 'é ', '\\x00ff0a', '1582-10-15', '1582-10-15 00:00:00.000001', '{1,NULL}',
           '{"1969-12-31 23:59:58.5","1969-12-31 23:59:59","1883-01-01 12:00:00.999999","2024-11-03 01:30:00"}'),
          (2, 0, 0, 0.1, 0.30000000000000004, 0, false, '', '', '', '9999-12-31', '9999-12-31 23:59:59.999999', '{}', '{}');
        INSERT INTO t (id) VALUES (3)""");
    HivePlace hive = newPlace();

    copy(
            from.id("t"),
            hive.id("t"),
            "column_types { nums = \"list<integer>\", seen = \"list<timestamp>\" }\n"
                + "table_properties { format = "
                + format
                + " }")
        .assertSucceeded();

    assertThat(hive.table("t").getSd().getInputFormat())
        .containsIgnoringCase(format.replace("file", ""));
    assertThat(readBack(hive, ALL)).isEqualTo(from.rows(ALL));
    if (format.equals("orc")) {
      assertThat(hive.rows("t").get(0))
          .endsWith(
              "|1582-10-15|1582-10-15T00:00:00.000001|[\"1\",null]|[\"1969-12-31T23:59:58.500\",\"1969-12-31T23:59:59\","
                  + "\"1883-01-01T12:00:00.999999\",\"2024-11-03T01:30\"]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ORC", "PARQUET", "TEXTFILE"})
  void mapsAndStructsPassFromAStockSourceAndBetweenTables(String format) {
    HivePlace hive = newPlace();
    String job =
        """
        source { FakeSource {
          schema { fields { m = "map<string, int>", s { At = timestamp, price = "decimal(5,2)", t = tinyint } } }
          rows = [
            { kind = INSERT, fields = [{ k = 1 }, ["2024-03-01T02:30:00", "1.25", 7]] }
            { kind = INSERT, fields = [{}, [null, null, null]] }
          ]
        } }
        sink { Gravitino { table = "%s", table_properties { format = %s } } }
        """;

    engine().run(NO_RETRY + job.formatted(hive.id("t"), format)).assertSucceeded();
    copy(hive.id("t"), hive.id("copy"), "").assertSucceeded();

    assertThat(hive.rows("copy"))
        .containsExactly("{k=1}|[\"2024-03-01T02:30\",\"1.25\",\"7\"]", "{}|[null,null,null]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          E'a\\nb'::text                         | table_properties { format = TEXTFILE } | format = ORC
          E'a\\001b'::text                       | table_properties { format = TEXTFILE } | format = ORC
          '\\N'::text                            | table_properties { format = TEXTFILE } | format = ORC
          '2024-03-10 02:30:00'::timestamp       | table_properties { format = PARQUET }  | format = ORC
          '1969-12-31 23:59:59.5'::timestamp     | ``                                     | "v" = string
          ''::text                               | partition_by = [v]                     | another partition_by
          'a '::text                             | partition_by = [v]                     | another partition_by
          """)
  void aValueThatWouldChangeIsRefusedByName(String value, String options, String wayOut) {
    HivePlace hive = newPlace();
    String from = postgresql("CREATE TABLE t AS SELECT 1 AS id, " + value + " AS v").id("t");

    assertThat(copy(from, hive.id("t"), options).assertFailed())
        .contains(hive.id("t") + ", column v: ", wayOut);
    assertThat(hive.dataFiles("t")).isEmpty();

    String fixed = wayOut.contains("string") ? "column_types { v = string }" : "";
    copy(from, hive.id("t"), "schema_save_mode = RECREATE_SCHEMA\n" + fixed).assertSucceeded();
    assertThat(hive.rows("t")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "TEXTFILE"})
  void oldFilesReadTheSameAfterAChange(String format) {
    HivePlace hive = newPlace();
    String options = "table_properties { format = " + format + " }";

    copy(
            postgresql("CREATE TABLE t AS SELECT 1::smallint AS id, 'a'::varchar(1) AS v").id("t"),
            hive.id("t"),
            options)
        .assertSucceeded();
    copy(
            postgresql("CREATE TABLE t AS SELECT 7 AS n, 'longer'::text AS v, 9000000000 AS id")
                .id("t"),
            hive.id("t"),
            options)
        .assertSucceeded();

    assertThat(readBack(hive, ALL)).containsExactly("1|a|NULL", "9000000000|longer|7");
  }

  @Test
  void partitionsKeepAwkwardValuesAndGainColumns() {
    Schema from =
        postgresql(
            """
        CREATE TABLE t ("Region" text, id int, n int);
        INSERT INTO t VALUES ('a/b=c %41:é', 1, -1), ('A', 2, 5), ('a', 3, 5), (NULL, 4, NULL)""");
    HivePlace hive = newPlace();
    String options = "partition_by = [n, Region], data_save_mode = DROP_DATA";
    copy(from.id("t"), hive.id("t"), options).assertSucceeded();
    from.sql("ALTER TABLE t ADD added int DEFAULT 7");

    copy(from.id("t"), hive.id("t"), options).assertSucceeded();

    assertThat(hive.rows("t"))
        .containsExactly("1|7|-1|a/b=c %41:é", "2|7|5|A", "3|7|5|a", "4|7|NULL|NULL");
    assertThat(hive.partitions("t"))
        .hasSize(4)
        .allMatch(partition -> partition.getSd().getColsSize() == 2);
    assertThat(readBack(hive, ALL)).isEqualTo(hive.rows("t"));
  }

  @Test
  void aPartitionIsWhereTheMetastoreSaysAndItsStatisticsGoStale() {
    String from = postgresql("CREATE TABLE t AS SELECT 1 AS id, 'x'::text AS p").id("t");
    HivePlace hive = newPlace();
    copy(from, hive.id("t"), "partition_by = [p]").assertSucceeded();
    Path elsewhere = Build.newDirectory("partition");
    Partition partition = hive.partitions("t").get(0);
    partition.getSd().setLocation("file:" + elsewhere);
    partition.getParameters().put("COLUMN_STATS_ACCURATE", "{\"BASIC_STATS\":\"true\"}");
    HiveCatalog.call(
        client -> {
          client.alter_partition(hive.name(), "t", partition);
          return partition;
        });

    copy(from, hive.id("t"), "data_save_mode = ERROR_WHEN_DATA_EXISTS").assertSucceeded();

    assertThat(elsewhere).isDirectoryContaining("glob:**.orc");
    assertThat(readBack(hive, ALL)).containsExactly("1|x");
    assertThat(hive.partitions("t").get(0).getParameters())
        .doesNotContainKey("COLUMN_STATS_ACCURATE");
  }

  @Test
  void recreatingAnExternalTableBringsNoOldRowsBack() {
    String from = postgresql(TWO_ROWS).id("t");
    HivePlace hive = newPlace();
    String options =
        "schema_save_mode = RECREATE_SCHEMA, partition_by = [id], table_properties { table-type = EXTERNAL_TABLE }";

    copy(from, hive.id("t"), options).assertSucceeded();
    Path old = hive.folder("t");
    copy(from, hive.id("t"), options).assertSucceeded();

    assertThat(old).isEmptyDirectory();

    assertThat(hive.rows("t")).containsExactly("NULL|2", "a|1");
  }

  @Test
  void aTextTableOfOtherOriginIsReadByItsOwnSettings() throws IOException {
    HivePlace hive = newPlace();
    copy(
            postgresql("CREATE TABLE t (id int, c char(2), at timestamp)").id("t"),
            hive.id("t"),
            "table_properties { format = TEXTFILE, \"serde.parameter.field.delim\" = \";\", \"skip.header.line.count\" = 1 }")
        .assertSucceeded();
    Files.writeString(
        hive.folder("t").resolve("000000_0"),
        "id;c;at\n1;é;2024-03-10 02:30:00.000001\n2;\\N;\\N\n");
    Files.writeString(hive.folder("t").resolve("_SUCCESS"), "no row");

    assertThat(readBack(hive, "SELECT id, c::text, at FROM t ORDER BY id"))
        .containsExactly("1|é|2024-03-10 02:30:00.000001", "2|NULL|NULL");
  }

  @Test
  void aTableThatCannotTakePlainFilesIsNotEmptied() {
    String from = postgresql(TWO_ROWS).id("t");
    HivePlace hive = newPlace();
    copy(from, hive.id("t"), "").assertSucceeded();
    alter(
        hive,
        table -> {
          table.getSd().setNumBuckets(4);
          table.getSd().setBucketCols(List.of("id"));
        });

    assertThat(copy(from, hive.id("t"), "data_save_mode = DROP_DATA").assertFailed())
        .contains(hive.id("t") + ": its files are bucketed");
    assertThat(hive.rows("t")).hasSize(2);

    alter(hive, table -> table.getParameters().put("transactional", "true"));
    assertThat(copy(hive.id("t"), hive.id("copy"), "").assertFailed())
        .contains(hive.id("t") + ": it is transactional");
  }

  @Test
  void publishedTypesTakeTheRowsThatFit() {
    Schema from =
        Suite.mysql()
            .newSchema()
            .sql(
                """
        CREATE TABLE t (y year, flag tinyint(1), at timestamp NULL, wide decimal(65,2));
        INSERT INTO t VALUES (2024, 1, '2024-11-03 06:30:00', 1.25)""");
    HivePlace hive = newPlace();

    copy(from.id("t"), hive.id("t"), "type_mapping = published").assertSucceeded();

    assertThat(hive.columns("t"))
        .containsExactly("y date", "flag boolean", "at timestamp", "wide decimal(38,2)");
    assertThat(hive.rows("t")).containsExactly("2024-01-01|true|2024-11-03T06:30|1.25");
  }
}
