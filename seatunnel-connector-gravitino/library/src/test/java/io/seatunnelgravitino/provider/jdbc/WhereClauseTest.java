package io.seatunnelgravitino.provider.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.error.Refusal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WhereClauseTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "id > 1",
        "name = 'a;b -- )' OR (id IN (1, 2))",
        "\"odd)name\" = 'it''s'",
        "name ~ '\\d+'"
      })
  void takesOneCondition(String condition) {
    assertThat(WhereClause.check(condition, false)).isEqualTo("(" + condition + ")");
    assertThat(WhereClause.check(condition, true)).isEqualTo("(" + condition + ")");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " ",
        "true) UNION (SELECT 1",
        "true; DELETE FROM t",
        "true -- rest",
        "true /* x */",
        "a = 'open",
        "(a",
        "a = $$($$",
        "a = \\N",
        "a = E'\\'"
      })
  void refusesWhatCouldEndTheQuery(String condition) {
    assertThatThrownBy(() -> WhereClause.check(condition, false)).isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> WhereClause.check(condition, true)).isInstanceOf(Refusal.class);
  }
}
