package io.seatunnelgravitino.model;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A pure function that remembers its first answers. Guava's cache would slow a cold start. */
final class Memo<K, V> implements Function<K, V> {
  private static final int MAX_ANSWERS = 1000;

  private final Map<K, V> answers = new ConcurrentHashMap<>();
  private final Function<K, V> function;

  Memo(Function<K, V> function) {
    this.function = function;
  }

  @Override
  public V apply(K key) {
    V known = answers.get(key);
    if (known != null) {
      return known;
    }
    return answers.size() < MAX_ANSWERS
        ? answers.computeIfAbsent(key, function)
        : function.apply(key);
  }
}
