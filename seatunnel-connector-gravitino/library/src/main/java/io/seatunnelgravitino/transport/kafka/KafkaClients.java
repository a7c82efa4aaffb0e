package io.seatunnelgravitino.transport.kafka;

import com.google.common.base.Throwables;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;

/**
 * Opens clients from the Kafka library inside the stock connector's jar. The stock reader and
 * writer themselves lose rows in 2.3.8: the reader stops at the offsets that it saw at the start
 * and skips to them on a restore, and the writer never looks whether a send failed.
 */
public final class KafkaClients {
  public static final String CONNECTOR = "Kafka";

  private KafkaClients() {}

  public static TopicConsumer consumer(Map<String, String> settings) {
    Map<String, Object> all = new HashMap<>();
    all.put("isolation.level", "read_committed");
    // Messages that expired unread must stop the job.
    all.put("auto.offset.reset", "none");
    all.put("max.poll.records", "2000");
    all.put("allow.auto.create.topics", "false");
    all.putAll(settings);
    all.put("enable.auto.commit", "false");
    return open(StockConnector.source(CONNECTOR), "Consumer", TopicConsumer.class, all);
  }

  public static TopicProducer producer(Map<String, String> settings) {
    Map<String, Object> all = new HashMap<>();
    all.put("acks", "all");
    all.put("linger.ms", "20");
    all.put("batch.size", "131072");
    all.putAll(settings);
    return open(StockConnector.sink(CONNECTOR), "Producer", TopicProducer.class, all);
  }

  private static <T> T open(
      StockConnector connector, String name, Class<T> type, Map<String, Object> settings) {
    String className = KafkaClients.class.getPackage().getName() + ".client.Stock" + name;
    return connector.call(
        () -> {
          try {
            return type.cast(
                Class.forName(className, true, connector.classLoader())
                    .getConstructor(Map.class)
                    .newInstance(settings));
          } catch (InvocationTargetException e) {
            throw new ConnectorException(
                ErrorCode.BAD_OPTION,
                "Kafka's client does not start: " + Throwables.getRootCause(e).getMessage(),
                e.getCause());
          }
        });
  }
}
