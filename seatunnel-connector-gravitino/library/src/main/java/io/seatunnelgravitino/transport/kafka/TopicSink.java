package io.seatunnelgravitino.transport.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Bytes;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import io.seatunnelgravitino.runtime.sink.Checkpoint;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.SharedResources;
import io.seatunnelgravitino.runtime.sink.TableWriter;
import io.seatunnelgravitino.runtime.sink.TargetSchema;
import io.seatunnelgravitino.transport.format.Codec;
import io.seatunnelgravitino.transport.format.RecordWriter;
import java.util.List;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/**
 * Writes a row to a message, at least once: staging only waits until the brokers hold every
 * message. A message's key is the row's, so that changes to a row stay in order.
 */
public final class TopicSink implements Destination {
  private static final long serialVersionUID = 1L;

  private final Topics topic;
  private final Codec codec;
  private final TargetSchema schema;

  public TopicSink(Topics topic, Codec codec, TargetSchema schema) {
    StockConnector.sink(KafkaClients.CONNECTOR);
    if (topic.names.size() != 1) {
      throw ConnectorException.badOption("a sink writes one topic, not " + topic.names + ".");
    }
    this.topic = topic;
    this.codec = codec;
    this.schema = schema;
  }

  @Override
  public Follows follows() {
    return Follows.NO_CHANGES;
  }

  @Override
  public TableWriter openWriter(
      SinkWriter.Context context, SharedResources shared, List<JsonNode> restored) {
    return new TopicWriter(KafkaClients.producer(topic.clientSettings()));
  }

  private final class TopicWriter extends RecordWriter {
    private final TopicProducer producer;

    TopicWriter(TopicProducer producer) {
      super(schema, codec);
      this.producer = producer;
    }

    @Override
    protected void write(SeaTunnelRow row, Codec.Encoder encoder) {
      producer.send(
          topic.names.get(0),
          encoder.key(row),
          Bytes.concat(encoder.header(), encoder.encode(row)));
    }

    @Override
    public List<String> stage(Checkpoint checkpoint) {
      producer.flush();
      return ImmutableList.of();
    }

    @Override
    public void close() {
      producer.close();
    }
  }
}
