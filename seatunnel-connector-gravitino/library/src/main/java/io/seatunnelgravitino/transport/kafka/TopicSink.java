package io.seatunnelgravitino.transport.kafka;

import com.google.common.primitives.Bytes;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.FormatOptions;
import io.seatunnelgravitino.transport.format.Target;
import io.seatunnelgravitino.transport.format.TextEncoder;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/**
 * Writes a row to a message, at least once. Its key is the row's, so that changes to a row stay in
 * order.
 */
public final class TopicSink implements SeaTunnelSink<SeaTunnelRow, Void, Void, Void> {
  private static final long serialVersionUID = 1L;

  private final Topics topic;
  private final Format format;
  private final FormatOptions spelling;
  private final Target.Finder finder;

  public TopicSink(Topics topic, Format format, FormatOptions spelling, Target.Finder finder) {
    StockConnector.sink(KafkaClients.CONNECTOR);
    if (topic.names.size() != 1) {
      throw Settings.wrong("a sink writes one topic, not " + topic.names + ".");
    }
    this.topic = topic;
    this.format = format;
    this.spelling = spelling;
    this.finder = finder;
  }

  @Override
  public String getPluginName() {
    return GravitinoOptions.IDENTIFIER;
  }

  @Override
  public SinkWriter<SeaTunnelRow, Void, Void> createWriter(SinkWriter.Context context) {
    return new Writer(finder.find());
  }

  private final class Writer
      implements SinkWriter<SeaTunnelRow, Void, Void>, SupportMultiTableSinkWriter<Void> {
    private final Target target;
    private final TextEncoder text;
    private final Function<SeaTunnelRow, byte[]> value;
    private final TopicProducer producer;

    Writer(Target target) {
      this.target = target;
      this.text = new TextEncoder(format, target.id, target.table, spelling);
      byte[] header = text.header();
      this.value =
          format == Format.AVRO
              ? AvroMessages.encoder(target)
              : row -> Bytes.concat(header, text.encode(row));
      this.producer = KafkaClients.producer(topic.clientSettings());
    }

    @Override
    public Optional<Integer> primaryKey() {
      return target.firstKeyField();
    }

    @Override
    public void write(SeaTunnelRow incoming) {
      SeaTunnelRow row = target.map(incoming);
      producer.send(topic.names.get(0), text.key(row), value.apply(row));
    }

    @Override
    public Optional<Void> prepareCommit() {
      return Optional.empty();
    }

    /** The last call of a checkpoint, so it covers every row before it. */
    @Override
    public List<Void> snapshotState(long checkpointId) {
      producer.flush();
      return Collections.emptyList();
    }

    @Override
    public void abortPrepare() {}

    @Override
    public void close() {
      producer.close();
    }
  }
}
