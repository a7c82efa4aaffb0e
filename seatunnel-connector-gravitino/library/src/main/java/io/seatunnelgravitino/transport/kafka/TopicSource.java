package io.seatunnelgravitino.transport.kafka;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import io.seatunnelgravitino.runtime.source.SplitAssigner;
import io.seatunnelgravitino.transport.format.RecordType;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.source.SupportParallelism;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.common.constants.JobMode;
import org.jspecify.annotations.Nullable;

/**
 * Reads topics: for ever in a streaming job, else up to where they ended when the job started. The
 * offsets are in the job's checkpoints; a consumer group, if one is named, only hears of them.
 */
public final class TopicSource
    implements SeaTunnelSource<SeaTunnelRow, PartitionSplit, SplitAssigner.State<PartitionSplit>>,
        SupportParallelism {
  private static final long serialVersionUID = 1L;
  private static final String DISCOVERY = "partition-discovery.interval-millis";

  public static final List<String> OPTIONS =
      ImmutableList.<String>builder()
          .addAll(Topics.OPTIONS)
          .addAll(StartMode.OPTIONS)
          .add("consumer.group", "commit_on_checkpoint", DISCOVERY)
          .build();

  final Topics topics;
  final MessageFormat format;
  final RecordType records;
  final boolean commitsOffsets;
  private final @Nullable LiveSchema live;
  private final StartMode start;
  private final long discoveryMillis;
  private boolean streaming;

  public TopicSource(
      Topics topics,
      FlatOptions options,
      MessageFormat format,
      RecordType records,
      @Nullable LiveSchema live) {
    StockConnector.source(KafkaClients.CONNECTOR);
    this.topics = topics;
    this.format = format;
    this.records = records;
    this.live = live;
    this.start = new StartMode(options, topics.hasGroup());
    this.commitsOffsets =
        topics.hasGroup()
            && !options.text("commit_on_checkpoint").orElse("").equalsIgnoreCase("false");
    this.discoveryMillis = Math.max(0, options.number(DISCOVERY).orElse(30_000L));
  }

  @Override
  public String getPluginName() {
    return GravitinoOptions.IDENTIFIER;
  }

  @Override
  public void setJobContext(JobContext job) {
    streaming = job.getJobMode() == JobMode.STREAMING;
  }

  @Override
  public Boundedness getBoundedness() {
    return streaming ? Boundedness.UNBOUNDED : Boundedness.BOUNDED;
  }

  @Override
  public List<CatalogTable> getProducedCatalogTables() {
    return Collections.singletonList(records.table);
  }

  @Override
  public SourceReader<SeaTunnelRow, PartitionSplit> createReader(SourceReader.Context context) {
    return new TopicReader(this, context);
  }

  @Override
  public SplitAssigner<PartitionSplit> createEnumerator(
      SourceSplitEnumerator.Context<PartitionSplit> context) {
    return dealer(context, null);
  }

  @Override
  public SplitAssigner<PartitionSplit> restoreEnumerator(
      SourceSplitEnumerator.Context<PartitionSplit> context,
      SplitAssigner.State<PartitionSplit> state) {
    return dealer(context, state);
  }

  @Nullable SchemaWatch watchSchema() {
    return streaming && live != null ? live.watch() : null;
  }

  private SplitAssigner<PartitionSplit> dealer(
      SourceSplitEnumerator.Context<PartitionSplit> context,
      SplitAssigner.@Nullable State<PartitionSplit> state) {
    return new SplitAssigner<>(
        context,
        state,
        new PartitionFinder(topics, start, streaming),
        Duration.ofMillis(streaming ? discoveryMillis : 0));
  }
}
