package io.seatunnelgravitino.error;

import org.apache.seatunnel.api.table.catalog.exception.CatalogException;
import org.apache.seatunnel.common.exception.SeaTunnelErrorCode;
import org.jspecify.annotations.Nullable;

/** A failure with a stable code. It is a {@link CatalogException}, as a Catalog must throw. */
public final class ConnectorException extends CatalogException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final String detail;

  public ConnectorException(ErrorCode code, String detail) {
    this(code, detail, null);
  }

  public ConnectorException(ErrorCode code, String detail, @Nullable Throwable cause) {
    super(detail, cause);
    this.code = code;
    this.detail = detail;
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
