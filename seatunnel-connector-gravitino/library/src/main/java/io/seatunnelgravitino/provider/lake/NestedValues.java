package io.seatunnelgravitino.provider.lake;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Walks the nested values of rows, for formats that keep lists and structs their own way. */
public final class NestedValues {
  private NestedValues() {}

  /** Lets NULL pass. */
  public static @Nullable Object apply(UnaryOperator<Object> change, @Nullable Object value) {
    return value == null ? null : change.apply(value);
  }

  public static List<@Nullable Object> list(Iterable<?> elements, UnaryOperator<Object> change) {
    List<@Nullable Object> changed = new ArrayList<>();
    elements.forEach(element -> changed.add(apply(change, element)));
    return changed;
  }

  public static Map<@Nullable Object, @Nullable Object> map(
      Map<?, ?> entries, UnaryOperator<Object> keys, UnaryOperator<Object> values) {
    Map<@Nullable Object, @Nullable Object> changed = new LinkedHashMap<>();
    entries.forEach((key, value) -> changed.put(apply(keys, key), apply(values, value)));
    return changed;
  }
}
