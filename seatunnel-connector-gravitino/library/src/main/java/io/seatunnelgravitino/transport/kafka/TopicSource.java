package io.seatunnelgravitino.transport.kafka;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import io.seatunnelgravitino.runtime.source.SplitFinder;
import io.seatunnelgravitino.runtime.source.SplitReader;
import io.seatunnelgravitino.runtime.source.SplitSource;
import io.seatunnelgravitino.transport.format.Codec;
import io.seatunnelgravitino.transport.format.RecordType;
import java.time.Duration;
import java.util.List;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads topics: for ever in a streaming job, else up to where they ended when the job started. Each
 * partition is a split. The offsets are in the job's checkpoints; a consumer group, if one is
 * named, only hears of them.
 */
public final class TopicSource implements SplitSource {
  /**
   * In a split's position: the offset of the next message, and the first that is not to be read.
   */
  static final String NEXT = "next";

  static final String END = "end";

  private static final long serialVersionUID = 1L;
  private static final String DISCOVERY = "partition-discovery.interval-millis";

  public static final List<String> OPTIONS =
      ImmutableList.<String>builder()
          .addAll(Topics.OPTIONS)
          .addAll(StartMode.OPTIONS)
          .add("consumer.group", "commit_on_checkpoint", DISCOVERY)
          .build();

  final Topics topics;
  final Codec codec;
  final RecordType records;
  final boolean commitsOffsets;
  private final SchemaWatch.@Nullable Request watch;
  private final StartMode start;
  private final Duration discoveryInterval;

  /**
   * @param watch null unless a stream is to follow the columns that its table gains
   */
  public TopicSource(
      Topics topics,
      FlatOptions options,
      Codec codec,
      RecordType records,
      SchemaWatch.@Nullable Request watch) {
    StockConnector.source(KafkaClients.CONNECTOR);
    this.topics = topics;
    this.codec = codec;
    this.records = records;
    this.watch = watch;
    this.start = new StartMode(options, topics.hasGroup());
    this.commitsOffsets =
        topics.hasGroup()
            && !options.text("commit_on_checkpoint").orElse("").equalsIgnoreCase("false");
    this.discoveryInterval =
        Duration.ofMillis(Math.max(0, options.number(DISCOVERY).orElse(30_000L)));
  }

  @Override
  public boolean canStream() {
    return true;
  }

  @Override
  public SplitFinder openFinder(boolean unbounded) {
    return new PartitionFinder(topics, start, unbounded, discoveryInterval);
  }

  @Override
  public SplitReader openReader(boolean unbounded, MetricsContext metrics) {
    return new TopicReader(this, new BatchDecoder(this, unbounded ? watch : null, metrics));
  }
}
