package io.seatunnelgravitino.runtime.zeta;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * What the engine gets in place of our writer. It is a proxy because the parameter of {@code
 * applySchemaChange} moved to another package after 2.3.8, so no one class can implement it for
 * every release.
 */
public final class WriterProxy implements InvocationHandler {
  final WriterInlet inlet;
  private final Object writer;

  private WriterProxy(Object writer, WriterInlet inlet) {
    this.writer = writer;
    this.inlet = inlet;
  }

  /** The writer, with schema changes going to the inlet's receiver. */
  @SuppressWarnings("unchecked")
  public static <C, S> SinkWriter<SeaTunnelRow, C, S> around(
      SinkWriter<SeaTunnelRow, C, S> writer, WriterInlet inlet) {
    return (SinkWriter<SeaTunnelRow, C, S>)
        Proxy.newProxyInstance(
            WriterProxy.class.getClassLoader(),
            new Class<?>[] {SinkWriter.class, SupportMultiTableSinkWriter.class},
            new WriterProxy(writer, inlet));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("applySchemaChange")) {
      inlet.receiver.onSchemaChange(arguments[0]);
      return null;
    }
    try {
      return method.invoke(writer, arguments);
    } catch (InvocationTargetException e) {
      if (!method.getName().equals("close")) {
        FailureOrder.awaitTurn(inlet.listener());
      }
      throw e.getTargetException();
    }
  }
}
