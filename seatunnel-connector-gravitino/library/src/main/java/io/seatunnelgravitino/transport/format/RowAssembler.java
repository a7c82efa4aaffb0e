package io.seatunnelgravitino.transport.format;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Booleans;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.gravitino.rel.types.Type;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Makes a table's rows from what a record held. One instance serves one thread. */
public final class RowAssembler {
  final FieldIndex fields;
  final FormatOptions formatOptions;
  final Consumer<String> unknownFields;

  private final Map<Integer, Object> fromPath = new HashMap<>();

  public RowAssembler(
      CatalogTable table, FormatOptions formatOptions, Consumer<String> unknownFields) {
    this(table, formatOptions, unknownFields, ImmutableList.of());
  }

  /** Also reads columns that the table has gained. Their values come last in each row. */
  public RowAssembler(
      CatalogTable table,
      FormatOptions formatOptions,
      Consumer<String> unknownFields,
      List<ColumnDefinition> gained) {
    TableDefinition definition = GravitinoTableSchemaConvertor.toGravitino(table);
    this.fields =
        new FieldIndex(ImmutableList.copyOf(Iterables.concat(definition.columnList(), gained)));

    this.formatOptions = formatOptions;
    this.unknownFields = unknownFields;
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
            fromPath.put(
                index, ScalarParser.of(column(index).dataType(), formatOptions).apply(text));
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

  /** Reads a column from a cell of text, in which a nested value is JSON. */
  Function<String, @Nullable Object> textReader(int index) {
    ColumnDefinition column = column(index);
    Type type = column.dataType();
    Function<String, Object> read;
    if (TypeKinds.isNested(type)) {
      JsonValues.Reader json = new JsonValues(formatOptions, unknownFields).of(type, column.name());
      read = text -> JsonValues.readWhole(text, json);
    } else {
      read = ScalarParser.of(type, formatOptions);
    }
    boolean mayBeEmpty = ScalarParser.isFreeText(type) || TypeKinds.isBytes(type);
    return text -> {
      try {
        return !mayBeEmpty && text.trim().isEmpty() ? null : read.apply(text);
      } catch (Refusal refusal) {
        throw text.matches("(?i)null|\\\\N|#?N/?A|none|-")
            ? new Refusal(
                refusal.reason() + " If it means NULL, set options { null_format } to it.")
            : refusal;
      }
    };
  }

  /**
   * Whether records can be read with a new column: they may lack it, or they have begun to carry
   * it.
   */
  public static boolean canGain(ColumnDefinition column, Set<String> unknownFields) {
    FieldIndex alone = new FieldIndex(ImmutableList.of(column));
    return alone.mayBeMissing(0)
        || unknownFields.stream().anyMatch(name -> alone.indexOf(name) == 0);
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
  SeaTunnelRow complete(RowKind kind, @Nullable Object[] values, boolean[] present) {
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
    SeaTunnelRow row = new SeaTunnelRow(values);
    row.setRowKind(kind);
    return row;
  }

  private String noneKnown() {
    return "it has none of the table's columns (" + fields.namesForMessage() + "). Check format.";
  }
}
