package io.seatunnelgravitino.format;

import com.google.common.primitives.Booleans;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.engine.RowFactory;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Makes a table's rows from what a record held. One instance serves one thread. */
public final class Rows {
  final Fields fields;
  final Spelling spelling;
  final Consumer<String> unknownFields;

  private final RowFactory factory;
  private final String tableId;
  private final Map<Integer, Object> fromPath = new HashMap<>();

  public Rows(CatalogTable table, Spelling spelling, Consumer<String> unknownFields) {
    TableDefinition definition = GravitinoTableSchemaConvertor.toGravitino(table);
    this.fields = new Fields(definition.columnList());
    this.spelling = spelling;
    this.unknownFields = unknownFields;
    this.factory = new RowFactory(definition);
    this.tableId = table.getTableId().toTablePath().toString();
  }

  /**
   * Takes values from a file's folders, such as {@code day=2024-06-01}, for records that lack them.
   */
  public void usePathValues(Map<String, String> texts) {
    fromPath.clear();
    texts.forEach(
        (name, text) -> {
          int index = fields.indexOf(name);
          if (index < 0) {
            unknownFields.accept(name);
            return;
          }
          try {
            fromPath.put(index, Scalars.of(column(index).dataType(), spelling).apply(text));
          } catch (Refusal refusal) {
            throw BadRecord.fatal("column " + name + ", in the path: " + refusal.reason());
          }
        });
  }

  public int width() {
    return fields.columns().size();
  }

  public ColumnDefinition column(int index) {
    return fields.columns().get(index);
  }

  /** The column for each of a file's own, or -1. Refuses a file that cannot make a row. */
  public int[] match(List<String> names) {
    int[] targets = new int[names.size()];
    boolean[] present = new boolean[width()];
    for (int i = 0; i < targets.length; i++) {
      targets[i] = fields.indexOf(names.get(i));
      if (targets[i] < 0) {
        if (!names.get(i).isEmpty()) {
          unknownFields.accept(names.get(i));
        }
      } else if (present[targets[i]]) {
        throw BadRecord.fatal("the file has the column " + column(targets[i]).name() + " twice.");
      } else {
        present[targets[i]] = true;
      }
    }
    if (!Booleans.contains(present, true)) {
      throw BadRecord.fatal(noneKnown());
    }
    fromPath.keySet().forEach(index -> present[index] = true);
    fields.checkFillable(present);
    return targets;
  }

  /** A whole row: defaults are filled in and NOT NULL is enforced. */
  public SeaTunnelRow complete(RowKind kind, @Nullable Object[] values, boolean[] present) {
    addPathValues(values, present);
    fields.complete(values, present);
    return row(kind, values);
  }

  SeaTunnelRow complete(RowKind kind, JsonObjects.Image image) {
    if (image.hasUnknownFields && !Booleans.contains(image.present, true)) {
      throw BadRecord.because(noneKnown());
    }
    return complete(kind, image.values, image.present);
  }

  /** The old side of an update or delete, of which a database may log only the key. */
  SeaTunnelRow partial(RowKind kind, JsonObjects.Image image) {
    addPathValues(image.values, image.present);
    return row(kind, image.values);
  }

  private void addPathValues(@Nullable Object[] values, boolean[] present) {
    if (!fromPath.isEmpty()) {
      fromPath.forEach((index, value) -> values[index] = present[index] ? values[index] : value);
    }
  }

  private SeaTunnelRow row(RowKind kind, @Nullable Object[] values) {
    SeaTunnelRow row = factory.row(values);
    row.setRowKind(kind);
    row.setTableId(tableId);
    return row;
  }

  private String noneKnown() {
    return "it has none of the table's columns (" + fields.namesForMessage() + "). Check format.";
  }
}
