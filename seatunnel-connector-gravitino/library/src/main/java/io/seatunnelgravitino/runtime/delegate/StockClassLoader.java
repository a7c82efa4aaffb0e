package io.seatunnelgravitino.runtime.delegate;

import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.jspecify.annotations.Nullable;

/**
 * Loads one stock connector as the engine would: its own jar first, but for the packages that it
 * shares with the engine. It sees no other connector of the job.
 */
final class StockClassLoader extends URLClassLoader {
  private static final String OURS = "io.seatunnelgravitino.";

  /** Our classes that link against a stock connector's libraries, and so are defined here. */
  private static final String[] GUESTS = {
    OURS + "transport.kafka.client.", OURS + "provider.lake.iceberg.library."
  };

  private static final String[] ENGINE_FIRST = {
    "java.",
    "javax.xml",
    "javax.annotation.",
    "org.xml",
    "org.w3c",
    "scala.",
    "org.apache.hadoop",
    "org.apache.seatunnel.",
    "org.slf4j",
    "org.apache.log4j",
    "org.apache.logging",
    "org.apache.commons.logging",
    "com.fasterxml.jackson"
  };

  static {
    registerAsParallelCapable();
  }

  StockClassLoader(List<URL> jars) {
    super(jars.toArray(new URL[0]), SeaTunnelSource.class.getClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      if (Arrays.stream(GUESTS).anyMatch(name::startsWith)) {
        return defineGuest(name);
      }
      if (name.startsWith(OURS)) {
        return StockClassLoader.class.getClassLoader().loadClass(name);
      }
      if (Arrays.stream(ENGINE_FIRST).anyMatch(name::startsWith)) {
        return super.loadClass(name, resolve);
      }
      try {
        return findClass(name);
      } catch (ClassNotFoundException notInTheJar) {
        return getParent().loadClass(name);
      }
    }
  }

  private Class<?> defineGuest(String name) throws ClassNotFoundException {
    URL file = StockClassLoader.class.getResource("/" + name.replace('.', '/') + ".class");
    if (file == null) {
      throw new ClassNotFoundException(name);
    }
    try {
      byte[] code = Resources.toByteArray(file);
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    List<URL> all = Collections.list(findResources(name));
    all.addAll(Collections.list(getParent().getResources(name)));
    return Collections.enumeration(all);
  }
}
