package io.seatunnelgravitino.runtime.delegate;

import io.seatunnelgravitino.runtime.source.StateVersion;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.seatunnel.api.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * A stock connector's split, state, event or commit info, as bytes: the engine's class loader for
 * our tasks cannot see the classes in them.
 */
public final class StockState implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Stands where the engine wants a value and the stock connector has none. */
  static final StockState NONE = new StockState(null);

  private final int formatVersion = StateVersion.current();
  private final byte @Nullable [] bytes;

  private StockState(byte @Nullable [] bytes) {

    this.bytes = bytes;
  }

  /** Call this, and {@link #open}, with the stock connector's class loader as the context's. */
  static <T> StockState of(@Nullable T value, Serializer<T> serializer) throws IOException {
    return value == null ? NONE : new StockState(serializer.serialize(value));
  }

  static <T> List<StockState> ofAll(@Nullable List<T> values, Serializer<T> serializer)
      throws IOException {
    List<StockState> states = new ArrayList<>();
    if (values != null) {
      for (T value : values) {
        states.add(of(value, serializer));
      }
    }
    return states;
  }

  static <T> List<T> openAll(List<StockState> states, Serializer<T> serializer) throws IOException {
    List<T> values = new ArrayList<>();
    for (StockState state : states) {
      if (!state.isNone()) {
        values.add(state.open(serializer));
      }
    }
    return values;
  }

  static boolean allNone(@Nullable List<StockState> states) {
    return states == null || states.stream().allMatch(state -> state == null || state.isNone());
  }

  boolean isNone() {
    return bytes == null;
  }

  <T> T open(Serializer<T> serializer) throws IOException {
    StateVersion.check(formatVersion);
    return serializer.deserialize(bytes);
  }
}
