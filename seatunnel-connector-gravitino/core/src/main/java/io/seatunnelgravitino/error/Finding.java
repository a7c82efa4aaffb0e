package io.seatunnelgravitino.error;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One entry of a {@link Report}: a text, and the table and column that it is about. */
public final class Finding implements Serializable {
  private static final long serialVersionUID = 1L;

  private final @Nullable String subject;
  private final @Nullable String column;
  private final String text;

  Finding(@Nullable Object subject, @Nullable String column, String text) {
    this.subject = subject == null ? null : subject.toString();
    this.column = column;
    this.text = text;
  }

  /** The name of the table, file or catalog; null if the text stands by itself. */
  public @Nullable String subject() {
    return subject;
  }

  public @Nullable String column() {
    return column;
  }

  public String text() {
    return text;
  }

  /** The line to show under a heading that already names the subject. */
  public String withoutSubject() {
    return column == null ? text : "column " + column + ": " + text;
  }

  @Override
  public String toString() {
    return subject == null ? text : subject + (column == null ? ": " : ", ") + withoutSubject();
  }
}
