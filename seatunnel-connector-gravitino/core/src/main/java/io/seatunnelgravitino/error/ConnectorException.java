package io.seatunnelgravitino.error;

import com.google.common.collect.ImmutableList;
import java.util.List;
import org.apache.seatunnel.api.table.catalog.exception.CatalogException;
import org.apache.seatunnel.common.exception.SeaTunnelErrorCode;
import org.jspecify.annotations.Nullable;

/** A failure with a stable code. It is a {@link CatalogException}, as a Catalog must throw. */
public final class ConnectorException extends CatalogException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final String detail;
  private final Finding[] findings;

  public ConnectorException(ErrorCode code, String detail) {
    this(code, detail, null);
  }

  public ConnectorException(ErrorCode code, String detail, @Nullable Throwable cause) {
    this(code, detail, cause, new Finding(null, null, detail));
  }

  ConnectorException(
      ErrorCode code, String detail, @Nullable Throwable cause, Finding... findings) {
    super(detail, cause);
    this.code = code;
    this.detail = detail;
    this.findings = findings;
  }

  public static ConnectorException badOption(String why) {
    return new ConnectorException(ErrorCode.BAD_OPTION, why);
  }

  /** A failure of one table, file or catalog, which a {@link Report} files under that subject. */
  public static ConnectorException about(Object subject, ErrorCode code, String text) {
    return about(subject, code, text, null);
  }

  public static ConnectorException about(
      Object subject, ErrorCode code, String text, @Nullable Throwable cause) {
    Finding finding = new Finding(subject, null, text);
    return new ConnectorException(code, finding.toString(), cause, finding);
  }

  public static ConnectorException aboutColumn(
      Object table, String column, ErrorCode code, String text) {
    Finding finding = new Finding(table, column, text);
    return new ConnectorException(code, finding.toString(), null, finding);
  }

  /** The same failure with a sentence added, which brings its own leading space. */
  public ConnectorException withHint(String hint) {
    Finding[] hinted = findings.clone();
    Finding last = hinted[hinted.length - 1];
    hinted[hinted.length - 1] = new Finding(last.subject(), last.column(), last.text() + hint);
    return new ConnectorException(code, detail + hint, getCause(), hinted);
  }

  /** What the message says, as data: one finding, or all the problems of a {@link Report}. */
  public List<Finding> findings() {
    return ImmutableList.copyOf(findings);
  }

  public ErrorCode code() {
    return code;
  }

  /** The message without its code. */
  public String detail() {
    return detail;
  }

  @Override
  public SeaTunnelErrorCode getSeaTunnelErrorCode() {
    return code;
  }

  @Override
  public String getMessage() {
    return "[" + code.getCode() + "] " + code.getDescription() + ": " + detail;
  }
}
