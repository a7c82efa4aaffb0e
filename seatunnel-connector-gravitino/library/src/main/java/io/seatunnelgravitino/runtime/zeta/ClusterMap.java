package io.seatunnelgravitino.runtime.zeta;

import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.reflect.MethodUtils;

/**
 * A map that every node of the cluster sees. Its entries last a week, so that finished jobs leave
 * nothing behind. Outside an engine, each instance is a plain map.
 */
public final class ClusterMap {
  private static final long DAYS_KEPT = 7;

  private final ConcurrentMap<String, String> map =
      Hazelcast.<String, String>map("gravitino-connector").orElseGet(ConcurrentHashMap::new);

  public Optional<String> get(String key) {
    return Optional.ofNullable(map.get(key));
  }

  public void put(String key, String value) {
    map.put(key, value);
    expire(key);
  }

  /** Returns the value that the key then has. */
  String putIfAbsent(String key, String value) {
    String other = map.putIfAbsent(key, value);
    expire(key);
    return other == null ? value : other;
  }

  public void remove(String key) {
    map.remove(key);
  }

  /** Stores the value unless one that is at least as great is there. */
  public void keepGreatest(String key, String value, Comparator<String> order) {
    String other = map.putIfAbsent(key, value);
    while (other != null && order.compare(value, other) > 0 && !map.replace(key, other, value)) {
      other = map.putIfAbsent(key, value);
    }
    expire(key);
  }

  private void expire(String key) {
    try {
      if (!(map instanceof ConcurrentHashMap)) {
        MethodUtils.invokeMethod(map, "setTtl", key, DAYS_KEPT, TimeUnit.DAYS);
      }
    } catch (ReflectiveOperationException e) {
      throw Hazelcast.changed(e);
    }
  }
}
