package io.seatunnelgravitino.provider.lake;

import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.zeta.RowFactory;
import io.seatunnelgravitino.runtime.zeta.RowOutput;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Type;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads its parts one after another, and lets checkpoints in between rows. */
final class LakeReader implements SourceReader<SeaTunnelRow, LakeSplit> {
  private static final Logger LOG = LoggerFactory.getLogger(LakeReader.class);
  private static final int ROWS_PER_POLL = 4_096;

  private final LakeSource source;
  private final Context context;
  private final Deque<LakeSplit> waiting = new ConcurrentLinkedDeque<>();
  private volatile boolean allDealt;
  private @Nullable LakeProvider backend;
  private @Nullable OpenPart current;

  LakeReader(LakeSource source, Context context) {
    this.source = source;
    this.context = context;
  }

  @Override
  public void pollNext(Collector<SeaTunnelRow> output) {
    synchronized (output.getCheckpointLock()) {
      boolean last = allDealt;
      int rows = 0;
      while (rows < ROWS_PER_POLL && (current != null || !waiting.isEmpty())) {
        OpenPart part = current != null ? current : open(waiting.remove());
        current = part;
        RowOutput out = new RowOutput(part.produced, context, output);
        for (SeaTunnelRow row = part.next();
            row != null;
            row = rows < ROWS_PER_POLL ? part.next() : null) {
          out.accept(row);
          rows++;
        }
        out.finish();
        if (rows < ROWS_PER_POLL) {
          LOG.info("Read {} rows of {}; {} files to go", part.done, part.id, waiting.size());
          current = null;
          part.close();
        }
      }
      if (last && current == null && waiting.isEmpty()) {
        context.signalNoMoreElement();
      }
    }
  }

  private OpenPart open(LakeSplit split) {
    SourceTable table = source.tables.get(split.table);
    if (table == null) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          "the job no longer names " + split.table + ", which is half read.");
    }
    backend = backend != null ? backend : source.connect();
    return new OpenPart(backend, table, split, source.tables.size() > 1);
  }

  private static final class OpenPart {
    private final LakeProvider backend;
    private final LakeSplit split;
    private final TableId id;
    private final CatalogTable produced;
    private final String engineId;
    private final List<ColumnDefinition> stored = new ArrayList<>();
    private final List<UnaryOperator<Object>> conversions = new ArrayList<>();
    private final RowFactory factory;
    private final Store.Rows rows;
    private long done;

    OpenPart(LakeProvider backend, SourceTable table, LakeSplit split, boolean oneOfMany) {
      this.backend = backend;
      this.split = split;
      id = table.id();
      produced = table.produced();
      engineId = oneOfMany ? produced.getTablePath().toString() : "";
      factory = new RowFactory(table.definition());
      for (ColumnDefinition column : table.definition().columnList()) {
        Type type = table.storedType(stored.size());
        stored.add(column.withType(type));
        conversions.add(Conversions.of(type, column.dataType()));
      }
      rows = backend.call(id, () -> backend.store().read(id, split.part, stored));
    }

    @Nullable SeaTunnelRow next() {
      @Nullable Object[] fields;
      do {
        fields = backend.call(id, () -> Optional.ofNullable(rows.next())).orElse(null);
        if (fields == null) {
          return null;
        }
      } while (++done <= split.rowsDone);
      for (int i = 0; i < fields.length; i++) {
        Object value = fields[i];
        try {
          fields[i] = value == null ? null : conversions.get(i).apply(value);
        } catch (Refusal refusal) {
          throw Values.badValue(id, stored.get(i).name(), refusal);
        }
      }
      SeaTunnelRow row = factory.row(fields);
      row.setTableId(engineId);
      return row;
    }

    void close() {
      backend.run(id, rows::close);
    }
  }

  @Override
  public List<LakeSplit> snapshotState(long checkpoint) {
    List<LakeSplit> left = new ArrayList<>(waiting);
    if (current != null) {
      LakeSplit split = current.split;
      left.add(0, new LakeSplit(split.table, split.number, split.part, current.done));
    }
    return left;
  }

  @Override
  public void addSplits(List<LakeSplit> splits) {
    waiting.addAll(splits);
  }

  @Override
  public void handleNoMoreSplits() {
    allDealt = true;
  }

  @Override
  public void open() {}

  @Override
  public void notifyCheckpointComplete(long checkpoint) {}

  @Override
  public void close() {
    try {
      if (current != null) {
        current.close();
      }
    } finally {
      if (backend != null) {
        backend.disconnect();
      }
    }
  }
}
