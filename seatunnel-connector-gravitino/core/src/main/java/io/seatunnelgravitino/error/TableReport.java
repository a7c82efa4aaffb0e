package io.seatunnelgravitino.error;

/** One table's part of a {@link Report}. */
public final class TableReport {
  private final Report report;
  private final Object table;

  public TableReport(Report report, Object table) {
    this.report = report;
    this.table = table;
  }

  public void problem(String text) {
    report.problem(table, text);
  }

  public void problem(String column, String text) {
    report.problem(table, column, text);
  }

  public void note(String text) {
    report.note(table, text);
  }

  public void note(String column, String text) {
    report.note(table, column, text);
  }
}
