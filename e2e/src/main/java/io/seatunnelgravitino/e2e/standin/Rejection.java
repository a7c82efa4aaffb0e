package io.seatunnelgravitino.e2e.standin;

/** An error answer: its HTTP status, Gravitino's code and exception name, and the reason. */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;
  final int code;
  final String type;

  private Rejection(int status, int code, String type, String reason) {
    super(reason);
    this.status = status;
    this.code = code;
    this.type = type;
  }

  public static Rejection illegal(String reason) {
    return new Rejection(400, 1001, "IllegalArgumentException", reason);
  }

  public static void check(boolean legal, String reason) {
    if (!legal) {
      throw illegal(reason);
    }
  }

  /** Takes the kind as Gravitino's exceptions spell it: Table, Schema, Topic, Fileset. */
  public static Rejection missing(String kind, String reason) {
    return new Rejection(404, 1003, "NoSuch" + kind + "Exception", reason);
  }

  public static Rejection exists(String kind, String reason) {
    return new Rejection(409, 1004, kind + "AlreadyExistsException", reason);
  }

  public static Rejection unsupported(String reason) {
    return new Rejection(405, 1006, "UnsupportedOperationException", reason);
  }

  public static Rejection internal(String reason) {
    return new Rejection(500, 1002, "RuntimeException", reason);
  }

  Rejection withMessage(String message) {
    return new Rejection(status, code, type, message);
  }
}
