package io.seatunnelgravitino.e2e.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Example;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.matrix.IcebergPlace;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericAppenderFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.OutputFileFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergIT extends LakeJobs {
  private static final String EVERY_TYPE =
      """
      CREATE TABLE t (id int NOT NULL, s smallint, l bigint, f real, d double precision, n numeric(38,10),
        ok boolean, txt text, u uuid, raw bytea, day date, clock time, local timestamp, zoned timestamptz,
        tags text[], seen timestamptz[], refs uuid[]);
      INSERT INTO t VALUES
        (1, -32768, -9223372036854775808, 'NaN', '-0', -1234567890123456789012345678.0123456789, true, E'😀\\n',
         'ffffffff-0000-4000-8000-000000000001', '\\x00ff', '0044-03-15 BC', '23:59:59.999999',
         '2024-03-10 02:30:00.000001', '2024-11-03 06:30:00.5+00', '{"a,b",NULL,""}',
         '{"1969-12-31 23:59:59.999999+00"}', '{123e4567-e89b-12d3-a456-426614174000,NULL}'),
        (2, 0, 0, 0.1, 0.1, 0, false, '', '00000000-0000-4000-8000-000000000002', '', '9999-12-31', '00:00',
         '1582-10-10 12:00', '2024-11-03 05:30:00.5+00', '{}', '{}', '{}');
      INSERT INTO t (id) VALUES (3)""";
  private static final String ALL = "SELECT * FROM t ORDER BY id";

  @Override
  IcebergPlace newPlace() {
    return IcebergPlace.missing();
  }

  @Override
  Engine engine() {
    return Suite.engine();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "table_properties { write.format.default = avro }",
        "partition_by = [s, l, n, ok, txt, day, clock, local, zoned, f, d, u, raw]"
      })
  void everyTypeComesBackAsItWent(String options) {
    Schema from = postgresql(EVERY_TYPE);
    IcebergPlace lake = newPlace();
    Schema back = Suite.postgresql().missingSchema();

    copy(from.id("t"), lake.id("t"), options).assertSucceeded();
    copy(lake.id("t"), back.id("t"), "").assertSucceeded();

    assertThat(back.rows(ALL)).isEqualTo(from.rows(ALL));
    assertThat(lake.rows("t").get(0))
        .isEqualTo(
            "1|-32768|-9223372036854775808|NaN|-0.0|-1234567890123456789012345678.0123456789|true|😀\n"
                + "|ffffffff-0000-4000-8000-000000000001|\\x00ff|-0043-03-15|23:59:59.999999"
                + "|2024-03-10T02:30:00.000001|2024-11-03T06:30:00.500Z|[\"a,b\",null,\"\"]"
                + "|[\"1969-12-31T23:59:59.999999Z\"]|[\"123e4567-e89b-12d3-a456-426614174000\",null]");
    assertThat(lake.dataFiles("t"))
        .allMatch(name -> name.endsWith(options.contains("avro") ? ".avro" : ".parquet"));
  }

  @Test
  void transformsPutRowsWhereIcebergLooksForThem() {
    IcebergPlace lake = newPlace();
    copy(
            postgresql(EVERY_TYPE).id("t"),
            lake.id("t"),
            "partition_by = [\"hour(zoned)\", \"month(local)\", \"year(day)\", \"bucket(16, u)\", \"truncate(10, id)\"]")
        .assertSucceeded();

    Table table = lake.table("t");
    assertThat(table.spec().fields())
        .map(field -> field.transform().toString())
        .containsExactly("hour", "month", "year", "bucket[16]", "truncate[10]");
    for (Expression onlyTheFirst :
        List.of(
            Expressions.equal("zoned", "2024-11-03T06:30:00.5+00:00"),
            Expressions.equal("local", "2024-03-10T02:30:00.000001"),
            Expressions.lessThan("day", "1000-01-01"),
            Expressions.equal("u", "ffffffff-0000-4000-8000-000000000001"))) {
      assertThat(table.newScan().filter(onlyTheFirst).planFiles())
          .as("%s", onlyTheFirst)
          .hasSize(1);
    }
    assertThat(IcebergGenerics.read(table).where(Expressions.equal("id", 2)).build()).hasSize(1);
  }

  @Test
  void nestedValuesPassFromAStockSourceAndBetweenTables() {
    IcebergPlace lake = newPlace();
    String job =
        """
        source { FakeSource {
          schema { fields { m = "map<string, array<int>>", s { at = timestamp, price = "decimal(5,2)", t = tinyint } } }
          rows = [{ kind = INSERT, fields = [{ k = [1, 2] }, ["2024-03-10T02:30:00", "1.25", 7]] }]
        } }
        sink { Gravitino { table = "%s" } }
        """;

    engine().run(NO_RETRY + job.formatted(lake.id("t"))).assertSucceeded();
    copy(lake.id("t"), lake.id("copy"), "").assertSucceeded();

    assertThat(lake.rows("copy"))
        .containsExactly("{k=[\"1\",\"2\"]}|Record(2024-03-10T02:30, 1.25, 7)");
    assertThat(lake.columns("copy"))
        .isEqualTo(lake.columns("t"))
        .contains("m: optional map<string, list<int>>");
  }

  @Test
  void deletedRowsAreNotReadAndIdentifierFieldsMakeNoUpserts() throws IOException {
    String from = postgresql(TWO_ROWS).id("t");
    IcebergPlace lake = newPlace();
    copy(from, lake.id("t"), "table_properties { write.upsert.enabled = true }").assertSucceeded();
    Table table = lake.table("t");
    table.updateSchema().setIdentifierFields("id").commit();
    table.newRowDelta().addDeletes(deleteOfId(table, 1)).commit();
    copy(from, lake.id("t"), "").assertSucceeded();

    Schema back = Suite.postgresql().missingSchema();
    engine().run(job(lake.id("t"), "columns = [v]", back.id("t"), "")).assertSucceeded();
    assertThat(back.rows("SELECT * FROM t")).containsExactlyInAnyOrder("a", "NULL", "NULL");
  }

  private static DeleteFile deleteOfId(Table table, int id) throws IOException {
    org.apache.iceberg.Schema key = table.schema().select("id");
    var writer =
        new GenericAppenderFactory(
                table.schema(), table.spec(), new int[] {key.columns().get(0).fieldId()}, key, null)
            .newEqDeleteWriter(
                OutputFileFactory.builderFor(table, 0, 0).build().newOutputFile(),
                FileFormat.PARQUET,
                null);
    try (writer) {
      writer.write(GenericRecord.create(key).copy("id", id));
    }
    return writer.toDeleteFile();
  }

  @Test
  void aStockSourceLeavesNoUrlAndNoLogHasThePassword() {
    Schema from = postgresql(TWO_ROWS);
    Map<String, String> login = from.catalog().database().catalogProperties();
    IcebergPlace lake = newPlace();
    String job =
        """
        source { Jdbc { url = "%s", driver = org.postgresql.Driver, user = "%s", password = "%s", table_path = "%s" } }
        sink { Gravitino { table = "%s" } }
        """
            .formatted(
                login.get("jdbc-url"),
                login.get("jdbc-user"),
                login.get("jdbc-password"),
                login.get("jdbc-database") + "." + from.name() + ".t",
                lake.id("t"));

    engine().run(NO_RETRY + job).assertSucceeded();

    assertThat(lake.rows("t")).containsExactly("1|a", "2|NULL");
    assertThat(lake.table("t").properties().toString()).doesNotContain("jdbc", "127.0.0.1");
    assertThat(copy(lake.id("t"), lake.id("copy"), "").assertSucceeded().log())
        .contains("Read 2 rows")
        .doesNotContain(login.get("jdbc-password"));
  }

  @Test
  void theJobsOptionsWinOverGravitinos() {
    IcebergPlace lake = newPlace();

    assertThat(
            copy(
                    postgresql(TWO_ROWS).id("t"),
                    lake.id("t"),
                    "options { iceberg.catalog.config { jdbc.user = nobody } }")
                .assertFailed())
        .contains("cannot open catalog iceberg", "nobody");
    assertThat(lake.tables()).isEmpty();
  }

  @Test
  void postgresqlExampleAndTheWayBack() {
    Schema shop =
        postgresql(
            """
        CREATE TABLE orders (id bigint PRIMARY KEY, placed_at timestamptz NOT NULL);
        INSERT INTO orders VALUES (1, '2024-11-03 01:30:00+00'), (2, '2024-11-02 23:30:00+00');
        """
                + TWO_ROWS);
    IcebergPlace lake = newPlace();
    Schema staging = Suite.postgresql().missingSchema();

    Example.named("postgresql-to-iceberg.conf")
        .with("pg.shop", shop)
        .with("iceberg.lake.", lake.id(""))
        .run()
        .assertSucceeded();
    Example.named("iceberg-to-postgresql.conf")
        .with("iceberg.lake.", lake.id(""))
        .with("pg.staging", staging)
        .run()
        .assertSucceeded();

    assertThat(lake.folder("orders").resolve("data").toFile().list())
        .containsExactlyInAnyOrder("placed_at_day=2024-11-02", "placed_at_day=2024-11-03");
    assertThat(staging.rows("SELECT * FROM orders ORDER BY id"))
        .isEqualTo(shop.rows("SELECT * FROM orders ORDER BY id"));
    assertThat(staging.rows(ALL)).isEqualTo(shop.rows(ALL));
  }

  @Test
  void mysqlExampleKeepsDatetimeAndTimestampApart() {
    Schema shop =
        Suite.mysql()
            .newSchema()
            .sql(
                """
        CREATE TABLE t (id int unsigned PRIMARY KEY COMMENT 'user''s id', local datetime(3), zoned timestamp NULL);
        INSERT INTO t VALUES (3349714808, '2024-03-10 02:30:00.123', '2024-11-03 06:30:00')""");
    IcebergPlace lake = newPlace();

    Example.named("mysql-to-iceberg.conf")
        .with("mysql.shop", shop)
        .with("iceberg.lake.", lake.id(""))
        .run()
        .assertSucceeded();

    assertThat(lake.columns("t"))
        .containsExactly(
            "id: required long (user's id)",
            "local: optional timestamp",
            "zoned: optional timestamptz");
    assertThat(lake.rows("t"))
        .containsExactly("3349714808|2024-03-10T02:30:00.123|2024-11-03T06:30Z");
    assertThat(lake.table("t").properties())
        .containsEntry("write.parquet.compression-codec", "gzip");
  }
}
