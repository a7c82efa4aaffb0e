package io.seatunnelgravitino.runtime.zeta;

import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.reflect.MethodUtils;

/**
 * A map that every node of the cluster sees, in the Hazelcast that Zeta runs on. Its entries last a
 * day, so that finished jobs leave nothing behind. Outside an engine, each instance is a plain map.
 */
public final class ClusterMap {
  private static final String NAME = "gravitino-connector";

  private final ConcurrentMap<String, String> map;

  @SuppressWarnings("unchecked")
  public ClusterMap() {
    ConcurrentMap<String, String> found;
    try {
      Class<?> hazelcast = Class.forName("com.hazelcast.core.Hazelcast");
      Object node =
          ((Set<?>) MethodUtils.invokeStaticMethod(hazelcast, "getAllHazelcastInstances"))
              .iterator()
              .next();
      found = (ConcurrentMap<String, String>) MethodUtils.invokeMethod(node, "getMap", NAME);
    } catch (ClassNotFoundException noEngine) {
      found = new ConcurrentHashMap<>();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This SeaTunnel's Hazelcast has changed", e);
    }
    map = found;
  }

  public Optional<String> get(String key) {
    return Optional.ofNullable(map.get(key));
  }

  /** Stores the value unless one that is at least as great is there. */
  public void keepGreatest(String key, String value, Comparator<String> order) {
    String other = map.putIfAbsent(key, value);
    while (other != null && order.compare(value, other) > 0 && !map.replace(key, other, value)) {
      other = map.putIfAbsent(key, value);
    }
    try {
      if (!(map instanceof ConcurrentHashMap)) {
        MethodUtils.invokeMethod(map, "setTtl", key, 1L, TimeUnit.DAYS);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This SeaTunnel's Hazelcast has changed", e);
    }
  }
}
