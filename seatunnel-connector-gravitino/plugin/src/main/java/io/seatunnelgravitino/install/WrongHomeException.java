package io.seatunnelgravitino.install;

/** The folder is not one to install into. Nothing was changed. */
final class WrongHomeException extends Exception {
  private static final long serialVersionUID = 1L;

  WrongHomeException(String message) {
    super(message);
  }
}
