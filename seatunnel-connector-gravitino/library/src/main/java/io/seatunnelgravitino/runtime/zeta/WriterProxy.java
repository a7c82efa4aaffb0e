package io.seatunnelgravitino.runtime.zeta;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkWriter;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Stands between the engine and each of our writers. It is a proxy because no one class can
 * implement {@code applySchemaChange} for both 2.3.8 and 2.3.13.
 */
public final class WriterProxy implements InvocationHandler {
  private final SinkWriter<SeaTunnelRow, ?, ?> writer;
  private final DirectLink link;
  private final Consumer<Object> onSchemaChange;

  /**
   * The engine writes on a thread of its own, and can end a job before it hears that a row failed.
   */
  private volatile @Nullable Throwable failure;

  private WriterProxy(
      SinkWriter<SeaTunnelRow, ?, ?> writer, DirectLink link, Consumer<Object> onSchemaChange) {
    this.writer = writer;
    this.link = link;
    this.onSchemaChange = onSchemaChange;
  }

  /**
   * The writer, with schema changes going to the listener, blocks of rows from our reader, and no
   * checkpoint after a failed row.
   */
  @SuppressWarnings("unchecked")
  public static <C, S> SinkWriter<SeaTunnelRow, C, S> around(
      SinkWriter<SeaTunnelRow, C, S> writer,
      CatalogTable incoming,
      SinkWriter.Context context,
      Consumer<Object> onSchemaChange) {
    return (SinkWriter<SeaTunnelRow, C, S>)
        Proxy.newProxyInstance(
            WriterProxy.class.getClassLoader(),
            new Class<?>[] {SinkWriter.class, SupportMultiTableSinkWriter.class},
            new WriterProxy(writer, DirectLink.offer(writer, incoming, context), onSchemaChange));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    String name = method.getName();
    if (name.equals("write")) {
      write((SeaTunnelRow) arguments[0]);
      return null;
    }
    if (name.equals("applySchemaChange")) {
      onSchemaChange.accept(arguments[0]);
      return null;
    }
    if (failure != null && (name.equals("prepareCommit") || name.equals("snapshotState"))) {
      throw failure;
    }
    if (name.equals("close")) {
      link.close();
    }
    try {
      Object result = method.invoke(writer, arguments);
      if (name.equals("snapshotState")) {
        link.checkpointed();
      }
      return result;
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  private void write(SeaTunnelRow row) throws IOException {
    try {
      link.write(row);
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
      link.close();
      throw e;
    }
  }
}
