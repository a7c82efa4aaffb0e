package io.seatunnelgravitino.transport.kafka;

import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.runtime.source.RowOutput;
import io.seatunnelgravitino.transport.format.BadRecord;
import io.seatunnelgravitino.transport.format.BadRecordHandler;
import io.seatunnelgravitino.transport.format.RecordType;
import io.seatunnelgravitino.transport.format.RowAssembler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.apache.seatunnel.api.common.metrics.Counter;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decodes what one poll brought, with the columns that the table had when those messages were
 * written. Nothing is emitted, counted or logged until the batch is emitted.
 */
final class BatchDecoder {
  private static final Logger LOG = LoggerFactory.getLogger(BatchDecoder.class);
  private static final long NANOS_BETWEEN_LOOKS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final String TOMBSTONES_METRIC = "GravitinoTombstones";

  private final TopicSource source;
  private SchemaWatch.@Nullable Request toWatch;
  private @Nullable SchemaWatch watch;
  private final BadRecordHandler badRecords;
  private final Counter tombstones;
  private final Set<String> unknownFields = new LinkedHashSet<>();

  /** The messages below these offsets are older than a look at the table, and need no other. */
  private final Map<Partition, Long> lookedAfter = new HashMap<>();

  private long lastLook = System.nanoTime() - NANOS_BETWEEN_LOOKS;
  private int addedColumns;
  private BiConsumer<byte[], List<SeaTunnelRow>> decoder;

  BatchDecoder(TopicSource source, SchemaWatch.@Nullable Request toWatch, MetricsContext metrics) {
    this.source = source;
    this.toWatch = toWatch;
    this.badRecords = source.records.newBadRecordHandler(metrics);
    this.tombstones = metrics.counter(TOMBSTONES_METRIC);
    this.decoder =
        source.codec.messageDecoder(
            new RowAssembler(
                source.records.table, source.records.formatOptions, unknownFields::add));
  }

  /** Starts to watch the table, once, if the output leads to a sink that would take new columns. */
  void followSchema(RowOutput output) {
    SchemaWatch.Request request = toWatch;
    toWatch = null;
    if (request != null) {
      watch = output.liveColumns().map(columns -> new SchemaWatch(request, columns)).orElse(null);
    }
  }

  /** Decoded messages. */
  final class Batch {
    private final List<SeaTunnelRow> rows = new ArrayList<>();
    private final Map<String, BadRecord> badByPlace = new LinkedHashMap<>();
    private int withoutValue;

    void emit(RowOutput output) {
      unknownFields.forEach(badRecords::unknownField);
      badByPlace.forEach(badRecords::reject);
      if (withoutValue > 0 && tombstones.getCount() == 0) {
        LOG.info("{} has messages without a value. They make no row.", source.topics);
      }
      tombstones.inc(withoutValue);
      rows.forEach(output);
    }
  }

  Batch decode(List<Message> messages, TopicConsumer kafka, Set<Partition> assigned)
      throws InterruptedException {
    Batch batch = decode(messages);
    if (watch == null) {
      return batch;
    }
    if (!unknownFields.isEmpty()
        && messages.stream().anyMatch(m -> m.offset >= lookedAfter.getOrDefault(m.partition, 0L))) {
      // Fields that are never to be columns must not cost a request for every message.
      TimeUnit.NANOSECONDS.sleep(lastLook + NANOS_BETWEEN_LOOKS - System.nanoTime());
      lookedAfter.putAll(kafka.endOffsets(assigned));
      watch.lookNow();
      lastLook = System.nanoTime();
    }
    List<ColumnDefinition> added = watch.added(unknownFields);
    if (added.size() == addedColumns) {
      return batch;
    }
    addedColumns = added.size();
    RecordType records = source.records;
    decoder =
        source.codec.messageDecoder(
            new RowAssembler(records.table, records.formatOptions, unknownFields::add, added));
    return decode(messages);
  }

  private Batch decode(List<Message> messages) {
    unknownFields.clear();
    Batch batch = new Batch();
    for (Message message : messages) {
      int before = batch.rows.size();
      try {
        if (message.value == null) {
          batch.withoutValue++;
        } else {
          decoder.accept(message.value, batch.rows);
        }
      } catch (BadRecord bad) {
        batch.rows.subList(before, batch.rows.size()).clear();
        batch.badByPlace.put(message.place(), bad);
      }
    }
    return batch;
  }

  void close() {
    badRecords.logTotal();
    if (watch != null) {
      watch.close();
    }
  }
}
