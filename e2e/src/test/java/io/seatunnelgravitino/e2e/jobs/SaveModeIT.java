package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.copy;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SaveModeIT {
  private static Schema from;

  @BeforeAll
  static void source() {
    from = Suite.postgresql().newSchema().sql("CREATE TABLE t (n int); INSERT INTO t VALUES (1)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          schema_save_mode = RECREATE_SCHEMA                      ; 1
          data_save_mode = APPEND_DATA                            ; 1|NULL 8|x 9|y
          schema_save_mode = ERROR_WHEN_SCHEMA_NOT_EXIST, primary_keys = [] ; 1|NULL 8|x 9|y
          schema_save_mode = ignore, data_save_mode = DROP_DATA   ; 1|NULL
          data_save_mode = CUSTOM_PROCESSING, custom_sql = "DELETE FROM ${table_name} WHERE n = 9" ; 1|NULL 8|x
          """)
  void treatsATableThatExistsAsTheModesSay(String options, String rows) {
    Schema to =
        Suite.mysql()
            .newSchema()
            .sql("CREATE TABLE t (n int, old text); INSERT INTO t VALUES (8, 'x'), (9, 'y')");

    copy(from, to, options).assertSucceeded();

    assertThat(to.rows("SELECT * FROM t ORDER BY n")).containsExactly(rows.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ERROR_WHEN_SCHEMA_NOT_EXIST", "IGNORE"})
  void createsNothingUnderTheModesThatForbidIt(String mode) {
    Schema to = Suite.postgresql().missingSchema();

    assertThat(copy(from, to, "schema_save_mode = " + mode).assertFailed())
        .contains("there is no table " + to.id("t"), mode);
    assertThat(to.tables()).isEmpty();
  }

  @Test
  void errorWhenDataExistsTakesOnlyTheFirstRun() {
    Schema to = Suite.postgresql().missingSchema();

    copy(from, to, "data_save_mode = ERROR_WHEN_DATA_EXISTS").assertSucceeded();

    assertThat(copy(from, to, "data_save_mode = ERROR_WHEN_DATA_EXISTS").assertFailed())
        .contains("the table has rows");
    assertThat(to.rows("SELECT * FROM t")).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"schema_save_mode = RECREATE_SCHEMA", "data_save_mode = DROP_DATA"})
  void neverDestroysTheTableThatItReads(String option) {
    assertThat(copy(from, from, option).assertFailed()).contains("the job reads this table");
    assertThat(from.rows("SELECT * FROM t")).containsExactly("1");
  }
}
