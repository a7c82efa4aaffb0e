package io.seatunnelgravitino.runtime.sink;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Connections and buffers that the tables of one task share. The newest is closed first. */
public final class SharedResources implements Closeable {
  private final Map<Class<?>, Object> byKind = new HashMap<>();
  private final Closer closer = Closer.create();

  /** The one resource of this kind, made by whichever table asks first. */
  public synchronized <T> T get(Class<T> kind, Supplier<T> open) {
    Object resource = byKind.get(kind);
    if (resource == null) {
      resource = open.get();
      byKind.put(kind, resource);
      if (resource instanceof Closeable) {
        register((Closeable) resource);
      }
    }
    return kind.cast(resource);
  }

  /** The resource of this kind that the task is known to have. */
  public synchronized <T> T require(Class<T> kind) {
    return kind.cast(requireNonNull(byKind.get(kind)));
  }

  /** Has one table's own resource closed with the others. */
  public synchronized void register(Closeable resource) {
    closer.register(resource);
  }

  @Override
  public synchronized void close() throws IOException {
    closer.close();
  }
}
