package io.seatunnelgravitino.transport.format;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.gravitino.rel.types.Type;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a stock reader to the table's: by name, and with no value changed. */
public final class TypedRecords {
  private final RowAssembler rows;
  private final int[] targets;
  private final boolean[] present;
  private final List<Function<Object, @Nullable Object>> conversions = new ArrayList<>();

  /** Throws {@link BadRecord} if no row of these columns could do. */
  public TypedRecords(List<ColumnDefinition> given, RowAssembler rows) {
    this.rows = rows;
    this.targets = rows.match(Lists.transform(given, ColumnDefinition::name));
    this.present = new boolean[rows.width()];
    for (int i = 0; i < targets.length; i++) {
      if (targets[i] < 0) {
        conversions.add(value -> null);
        continue;
      }
      present[targets[i]] = true;
      try {
        conversions.add(conversion(given.get(i).dataType(), targets[i]));
      } catch (Refusal refusal) {
        throw BadRecord.fatal("column " + given.get(i).name() + ": " + refusal.reason());
      }
    }
  }

  public static List<ColumnDefinition> columnsOf(SeaTunnelRowType stock) {
    return GravitinoTableSchemaConvertor.toGravitino(
            CatalogTableUtil.getCatalogTable("stock", null, null, "rows", stock))
        .columnList();
  }

  private Function<Object, @Nullable Object> conversion(Type from, int column) {
    Type to = rows.column(column).dataType();
    boolean needsZone =
        from instanceof Type.DateTimeType && !TypeKinds.isInstant(from) && TypeKinds.isInstant(to);
    if (TypeKinds.isText(from) || needsZone) {
      Function<String, @Nullable Object> fromText = rows.textReader(column);
      return value -> fromText.apply(value.toString());
    }
    return Conversions.of(from, to)::apply;
  }

  /** Throws {@link BadRecord}. */
  public SeaTunnelRow convert(SeaTunnelRow given) {
    @Nullable Object[] values = new Object[present.length];
    for (int i = 0; i < targets.length; i++) {
      Object value = given.getField(i);
      if (value != null && targets[i] >= 0) {
        try {
          values[targets[i]] = conversions.get(i).apply(value);
        } catch (Refusal | BadRecord e) {
          throw BadRecord.within(rows.column(targets[i]).name(), e);
        }
      }
    }
    return rows.complete(given.getRowKind(), values, present);
  }
}
