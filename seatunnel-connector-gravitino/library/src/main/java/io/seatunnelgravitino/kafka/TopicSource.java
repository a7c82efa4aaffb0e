package io.seatunnelgravitino.kafka;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.config.GravitinoOptions;
import io.seatunnelgravitino.format.RecordType;
import io.seatunnelgravitino.live.LiveSchema;
import io.seatunnelgravitino.live.SchemaWatch;
import io.seatunnelgravitino.split.SplitDealer;
import io.seatunnelgravitino.stock.StockBlock;
import io.seatunnelgravitino.stock.StockConnector;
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
    implements SeaTunnelSource<SeaTunnelRow, PartitionSplit, SplitDealer.State<PartitionSplit>>,
        SupportParallelism {
  private static final long serialVersionUID = 1L;
  private static final String DISCOVERY = "partition-discovery.interval-millis";

  public static final List<String> OPTIONS =
      ImmutableList.<String>builder()
          .addAll(Topics.OPTIONS)
          .addAll(Start.OPTIONS)
          .add("consumer.group", "commit_on_checkpoint", DISCOVERY)
          .build();

  final Topics topics;
  final MessageFormat format;
  final RecordType records;
  final boolean commitsOffsets;
  private final @Nullable LiveSchema live;
  private final Start start;
  private final long discoveryMillis;
  private boolean streaming;

  public TopicSource(
      Topics topics,
      StockBlock options,
      MessageFormat format,
      RecordType records,
      @Nullable LiveSchema live) {
    StockConnector.source(KafkaClients.CONNECTOR);
    this.topics = topics;
    this.format = format;
    this.records = records;
    this.live = live;
    this.start = new Start(options, topics.hasGroup());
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
  public SplitDealer<PartitionSplit> createEnumerator(
      SourceSplitEnumerator.Context<PartitionSplit> context) {
    return dealer(context, null);
  }

  @Override
  public SplitDealer<PartitionSplit> restoreEnumerator(
      SourceSplitEnumerator.Context<PartitionSplit> context,
      SplitDealer.State<PartitionSplit> state) {
    return dealer(context, state);
  }

  @Nullable SchemaWatch watchSchema() {
    return streaming && live != null ? live.watch() : null;
  }

  private SplitDealer<PartitionSplit> dealer(
      SourceSplitEnumerator.Context<PartitionSplit> context,
      SplitDealer.@Nullable State<PartitionSplit> state) {
    return new SplitDealer<>(
        context,
        state,
        new PartitionFinder(topics, start, streaming),
        Duration.ofMillis(streaming ? discoveryMillis : 0));
  }
}
