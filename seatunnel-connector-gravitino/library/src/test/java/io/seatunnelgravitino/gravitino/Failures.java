package io.seatunnelgravitino.gravitino;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert;

final class Failures {
  private Failures() {}

  /** Asserts the code, and goes on with the whole stack trace. */
  static AbstractStringAssert<?> assertFails(
      ErrorCode code, ThrowableAssert.ThrowingCallable call) {
    Throwable thrown = Assertions.catchThrowable(call);
    assertThat(thrown).isInstanceOf(ConnectorException.class).hasMessageContaining(code.getCode());
    return assertThat(Throwables.getStackTraceAsString(thrown));
  }
}
