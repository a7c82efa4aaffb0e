package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import java.util.concurrent.Callable;

/** A call as Gravitino's error messages name it: what was done, to what, and under what. */
record Operation(String verb, String kind, String name, String parentKind, String parent) {
  /** Runs the call, and words its failure as Gravitino does. */
  ObjectNode run(Callable<ObjectNode> call) {
    try {
      return call.call();
    } catch (Rejection e) {
      throw worded(e);
    } catch (Exception e) {
      throw worded(Rejection.internal(Objects.toString(e.getMessage(), e.toString())));
    }
  }

  private Rejection worded(Rejection rejection) {
    boolean internal = rejection.status == 500;
    String under = internal ? " under [" : " under " + parentKind + " [";
    return rejection.withMessage(
        "Failed to operate %s%s operation [%s]%s, reason [%s]"
            .formatted(
                internal ? "object" : kind + "(s)",
                name.isEmpty() ? "" : " [" + name + "]",
                verb,
                parent.isEmpty() ? "" : under + parent + "]",
                rejection.getMessage()));
  }
}
