package io.seatunnelgravitino.error;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ReportTest {
  private final Report report = new Report();

  private static Runnable failing(ConnectorException failure) {
    return () -> {
      throw failure;
    };
  }

  @Test
  void filesAFailureUnderItsSubject() {
    ConnectorException failure = ConnectorException.about("a", ErrorCode.NOT_FOUND, "gone.");
    report.attempt(failing(failure));
    report.attempt(failing(failure.withHint(" Did you mean b?")));
    report.attempt(failing(new ConnectorException(ErrorCode.NOT_FOUND, "gone.")));

    assertThat(report.problemFindings())
        .extracting(Finding::subject)
        .containsExactly("a", "a", null);
    assertThatThrownBy(() -> report.throwIfProblems(ErrorCode.PLAN_REFUSED))
        .hasMessage(
            "[GRAVITINO-02] Not found in Gravitino: 3 problems\n  - a: gone.\n  - a: gone. Did you mean b?\n  - gone.");
  }

  @Test
  void aFindingKeepsItsColumnFromOneReportToTheNext() {
    Report inner = new Report();
    inner.problem("t", "c", "too long.");
    inner.problem("t", "c", "too long.");

    report.attempt(() -> inner.throwIfProblems(ErrorCode.UNCONVERTIBLE));

    assertThat(report.problemFindings()).extracting(Finding::column).containsExactly("c");
    assertThat(report.problems()).containsExactly("t, column c: too long.");
  }
}
