package io.seatunnelgravitino.provider.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlNamesTest {
  @ParameterizedTest
  @ValueSource(strings = {"pay()", "PAY\n(1)", "hr . `páy`(1)", "(t).\"pay\"", "pay 1.e(1)"})
  void findsACallHoweverItIsSpelt(String sql) {
    assertThat(new SqlNames(sql).mayCall("pay")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pay > 1", "pay IN (1)", "repay(1)", "pay.id = 1"})
  void takesNoColumnForACall(String sql) {
    assertThat(new SqlNames(sql).mayCall("pay")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(select 1 from t)", "(TABLE t)", "(select 1e0from t)", "(select 1.e0from t)"})
  void findsASubquery(String sql) {
    assertThat(new SqlNames(sql).mayReadTables()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"extract(year from hired) > 2000", "taxable AND portable", "id = (select 1)"})
  void takesNoOtherConditionForOne(String sql) {
    assertThat(new SqlNames(sql).mayReadTables()).isFalse();
  }

  @Test
  void passesOverAFunctionsCommentsButNotItsStrings() {
    SqlNames names =
        SqlNames.ofFunction("-- don't execute\nSELECT '--' FROM salary /* or bonus */");

    assertThat(Stream.of("execute", "salary", "bonus").filter(names::has))
        .containsExactly("salary");
  }
}
