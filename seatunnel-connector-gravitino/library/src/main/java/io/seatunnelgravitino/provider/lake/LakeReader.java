package io.seatunnelgravitino.provider.lake;

import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.source.RowOutput;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.Split;
import io.seatunnelgravitino.runtime.source.SplitReader;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Type;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads its parts one after another. After a restore it passes over the rows that are done. */
final class LakeReader implements SplitReader {
  private static final Logger LOG = LoggerFactory.getLogger(LakeReader.class);
  private static final int ROWS_BETWEEN_CHECKPOINTS = 4_096;

  private final Metalake metalake;
  private final String catalog;
  private final FlatOptions options;
  private @Nullable OpenPart current;

  LakeReader(Metalake metalake, String catalog, FlatOptions options) {
    this.metalake = metalake;
    this.catalog = catalog;
    this.options = options;
  }

  @Override
  public boolean read(Deque<Split> splits, RowOutput output) {
    Split split = splits.element();
    OpenPart part = current != null ? current : new OpenPart(output.select(split), split);
    current = part;
    boolean more = part.readSome(split.position(LakeSource.ROWS_DONE).asLong(), output);
    splits.remove();
    if (more) {
      splits.addFirst(split.advance(LakeSource.ROWS_DONE, part.rowsSeen));
    } else {
      LOG.info("Read {} rows of {}; {} files to go", part.rowsSeen, part.id, splits.size());
      current = null;
      part.close();
    }
    return true;
  }

  private final class OpenPart {
    final TableId id;
    long rowsSeen;
    private final LakeProvider provider = LakeProvider.of(metalake, catalog, options);
    private final List<ColumnDefinition> stored = new ArrayList<>();
    private final List<UnaryOperator<Object>> conversions = new ArrayList<>();
    private final Store.Rows rows;

    OpenPart(SourceTable table, Split split) {
      id = table.id();
      for (ColumnDefinition column : table.definition().columnList()) {
        Type type = table.storedType(stored.size());
        stored.add(column.withType(type));
        conversions.add(Conversions.of(type, column.dataType()));
      }
      rows =
          provider.call(
              id,
              () -> provider.store().read(id, split.position(LakeSource.PART).asText(), stored));
    }

    /** Returns false at the part's end. */
    boolean readSome(long rowsDone, RowOutput output) {
      while (rowsSeen < rowsDone + ROWS_BETWEEN_CHECKPOINTS) {
        @Nullable Object[] fields =
            provider.call(id, () -> Optional.ofNullable(rows.next())).orElse(null);
        if (fields == null) {
          return false;
        }
        if (++rowsSeen > rowsDone) {
          output.accept(convert(fields));
        }
      }
      return true;
    }

    private SeaTunnelRow convert(@Nullable Object[] fields) {
      for (int i = 0; i < fields.length; i++) {
        Object value = fields[i];
        try {
          fields[i] = value == null ? null : conversions.get(i).apply(value);
        } catch (Refusal refusal) {
          throw Values.badValue(id, stored.get(i).name(), refusal);
        }
      }
      return new SeaTunnelRow(fields);
    }

    void close() {
      provider.run(id, rows::close);
    }
  }

  @Override
  public void close() {
    try {
      if (current != null) {
        current.close();
      }
    } finally {
      metalake.close();
    }
  }
}
