package io.seatunnelgravitino.cli;

import io.seatunnelgravitino.error.ErrorCode;

/** What the process tells its caller. */
final class ExitCode {
  static final int FINE = 0;
  static final int DIFFERENCE_OR_REFUSAL = 1;
  static final int WRONG_USE = 2;
  static final int SERVER_TROUBLE = 3;

  private ExitCode() {}

  static int of(ErrorCode code) {
    return switch (code.fault()) {
      case REFUSAL -> DIFFERENCE_OR_REFUSAL;
      case USE -> WRONG_USE;
      case SERVER -> SERVER_TROUBLE;
    };
  }
}
