package io.seatunnelgravitino.cli.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.format.RandomTables;
import io.seatunnelgravitino.cli.format.Read;
import io.seatunnelgravitino.cli.schema.Aspect;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.model.TableDefinition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaDiffTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "a INT | a INT, b INT | safe b: added",
        "a INT | a INT, b INT NOT NULL | breaking b: added, required and with no default",
        "a INT | a INT, b INT NOT NULL DEFAULT 0 | safe b: added",
        "a INT, b INT | a INT | breaking b: dropped",
        "a INT | a LONG | safe a: type integer -> long",
        "a LONG | a INT | breaking a: type long -> integer",
        "a INT | a UINT32 | breaking a: type integer -> integer unsigned",
        "a LONG | a DOUBLE | breaking a: type long -> double",
        "a DEC(5,2) | a DEC(7,3) | safe a: type decimal(5,2) -> decimal(7,3)",
        "a DEC(5,2) | a DEC(5,3) | breaking a: type decimal(5,2) -> decimal(5,3)",
        "a VARCHAR(9) | a VARCHAR(5) | breaking a: type varchar(9) -> varchar(5)",
        "a TIMESTAMP | a TIMESTAMP_NTZ | breaking a: type timestamp_tz(6) -> timestamp(6)",
        "a INT | a STRING | breaking a: type integer -> string",
        "a ARRAY<INT> | a ARRAY<LONG> | safe a.element: type integer -> long",
        "a STRUCT<x INT, y INT> | a STRUCT<x INT> | breaking a.y: dropped",
        "a INT | a INT NOT NULL | breaking a: nullable -> NOT NULL",
        "a INT NOT NULL | a INT | safe a: NOT NULL -> nullable",
        "a INT | a INT COMMENT 'x' | safe a: comment none -> 'x'",
        "a INT DEFAULT 1 | a INT DEFAULT 2 | safe a: default 1 -> 2",
        "a INT NOT NULL DEFAULT 1 | a INT NOT NULL | breaking a: default 1 -> none",
        "a INT, b INT | b INT, a INT | safe table: column order (a, b) -> (b, a)",
        "a INT, b INT, UNIQUE (a) | a INT, b INT, UNIQUE (a), UNIQUE (b) | breaking table: unique key (b) added",
        "a INT NOT NULL PRIMARY KEY, b INT NOT NULL | a INT NOT NULL, b INT NOT NULL PRIMARY KEY | breaking table: primary key (a) -> (b)"
      })
  void marksEachChange(String before, String after, String change) {
    assertThat(SchemaDiff.between(sql(before), sql(after)).changes())
        .extracting(Object::toString)
        .containsExactly(change);
  }

  @Test
  void tableEqualsItself() {
    for (int seed = 0; seed < 50; seed++) {
      assertThat(
              SchemaDiff.between(
                      new SchemaDocument(new RandomTables(seed).table()),
                      new SchemaDocument(new RandomTables(seed).table()))
                  .changes())
          .isEmpty();
    }
  }

  @Test
  void whatASideCannotStateIsNoDifference() {
    TableDefinition keyed = sql("a LONG NOT NULL PRIMARY KEY COMMENT 'x'").table();
    SchemaDiff diff =
        SchemaDiff.between(
            new SchemaDocument(keyed), Read.of(Format.JSONL, "{\"a\":1}").document());

    assertThat(diff.changes()).isEmpty();
    assertThat(diff.notCompared()).contains(Aspect.PRIMARY_KEY, Aspect.NULLABILITY);
  }

  private static SchemaDocument sql(String columns) {
    return Read.of(Format.SPARK_SQL, columns).document();
  }
}
