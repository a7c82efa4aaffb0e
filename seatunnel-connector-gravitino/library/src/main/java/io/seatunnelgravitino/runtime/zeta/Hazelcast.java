package io.seatunnelgravitino.runtime.zeta;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import org.apache.commons.lang3.reflect.MethodUtils;

/** The maps of the Hazelcast node that Zeta runs on, which is no part of SeaTunnel's API. */
final class Hazelcast {
  private Hazelcast() {}

  /** Empty outside an engine. */
  @SuppressWarnings("unchecked")
  static <K, V> Optional<ConcurrentMap<K, V>> map(String name) {
    try {
      Class<?> hazelcast = Class.forName("com.hazelcast.core.Hazelcast");
      Set<?> nodes = (Set<?>) MethodUtils.invokeStaticMethod(hazelcast, "getAllHazelcastInstances");
      return nodes.isEmpty()
          ? Optional.empty()
          : Optional.of(
              (ConcurrentMap<K, V>)
                  MethodUtils.invokeMethod(nodes.iterator().next(), "getMap", name));
    } catch (ClassNotFoundException noEngine) {
      return Optional.empty();
    } catch (ReflectiveOperationException e) {
      throw changed(e);
    }
  }

  static IllegalStateException changed(ReflectiveOperationException e) {
    return new IllegalStateException("This SeaTunnel's Hazelcast has changed", e);
  }
}
