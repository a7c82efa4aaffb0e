package io.seatunnelgravitino.error;

import java.util.Locale;

/** Every error of the connector. A code never changes its meaning; docs/errors.md lists them. */
public enum ErrorCode implements org.apache.seatunnel.common.exception.SeaTunnelErrorCode {
  BAD_OPTION(1, Fault.USE, "Wrong option"),
  NOT_FOUND(2, Fault.REFUSAL, "Not found in Gravitino"),
  ALREADY_EXISTS(3, Fault.REFUSAL, "Already exists"),
  ACCESS_DENIED(4, Fault.REFUSAL, "Access denied"),
  UNREACHABLE(5, Fault.SERVER, "Gravitino cannot be reached"),
  SERVER_ERROR(6, Fault.SERVER, "Gravitino failed"),
  REJECTED(7, Fault.REFUSAL, "Gravitino rejected the request"),
  UNCONVERTIBLE(8, Fault.REFUSAL, "The schema cannot be converted"),
  PLAN_REFUSED(9, Fault.REFUSAL, "The target cannot take the rows"),
  BAD_VALUE(10, Fault.REFUSAL, "A value cannot be carried exactly"),
  DATABASE_ERROR(11, Fault.SERVER, "The database failed"),
  NOT_INSTALLED(12, Fault.USE, "A jar is missing"),
  UNSUPPORTED(13, Fault.REFUSAL, "Not possible for this catalog"),
  NOT_AS_PLANNED(14, Fault.SERVER, "The table is not what was asked for"),
  CANNOT_RESTORE(15, Fault.REFUSAL, "The job cannot go on from its checkpoint"),
  TRANSPORT_ERROR(16, Fault.SERVER, "The topic or the files cannot be used"),
  NOT_AUTHENTICATED(17, Fault.REFUSAL, "The credentials are not accepted"),
  OVER_LIMIT(18, Fault.REFUSAL, "Past a limit");

  /** What must change: the way the connector is used, what was asked for, or a server. */
  public enum Fault {
    USE,
    REFUSAL,
    SERVER
  }

  private final int number;
  private final Fault fault;
  private final String description;

  ErrorCode(int number, Fault fault, String description) {
    this.number = number;
    this.fault = fault;
    this.description = description;
  }

  public Fault fault() {
    return fault;
  }

  @Override
  public String getCode() {
    return String.format(Locale.ROOT, "GRAVITINO-%02d", number);
  }

  @Override
  public String getDescription() {
    return description;
  }
}
