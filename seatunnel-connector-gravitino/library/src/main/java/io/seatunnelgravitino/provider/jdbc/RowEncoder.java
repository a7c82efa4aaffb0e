package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Turns incoming rows into the values that go to the database, or refuses them by column. */
final class RowEncoder {
  private final TableId id;
  private final ColumnMapping[] mappings;
  private final List<ColumnDefinition> columns = new ArrayList<>();
  private final List<Function<Object, byte[]>> encoders = new ArrayList<>();
  private final boolean[] inKey;

  RowEncoder(Dialect dialect, TablePlan plan) {
    id = plan.id();
    mappings = plan.mappings().toArray(new ColumnMapping[0]);
    inKey = new boolean[mappings.length];
    for (ColumnMapping mapping : mappings) {
      ColumnDefinition from = mapping.incoming();
      ColumnDefinition to = mapping.target();
      inKey[columns.size()] = plan.key().contains(to.name());
      // Text that a database printed goes back into the same native type untouched.
      boolean printed = TypeKinds.isText(from.dataType()) && from.hasNativeTypeOf(to);
      ColumnDefinition written = printed ? to.withType(Types.StringType.get()) : to;
      columns.add(written);
      encoders.add(encoder(dialect, from.dataType(), written));
    }
  }

  private static Function<Object, byte[]> encoder(Dialect dialect, Type from, ColumnDefinition to) {
    UnaryOperator<Object> conversion = Conversions.of(from, to.dataType());
    if (TypeKinds.isBytes(to.dataType())) {
      return value -> (byte[]) conversion.apply(value);
    }
    Function<Object, String> text = dialect.writing().encoder(to);
    boolean anyText = TypeKinds.isText(to.dataType()) || TypeKinds.isNested(to.dataType());
    return anyText
        ? value -> wellFormed(text.apply(conversion.apply(value))).getBytes(UTF_8)
        : value -> text.apply(conversion.apply(value)).getBytes(UTF_8);
  }

  /** The target's columns, each with the type that its values are written as. */
  List<ColumnDefinition> columns() {
    return columns;
  }

  boolean requires(int column) {
    return inKey[column] || !columns.get(column).nullable();
  }

  /** Adds a row. For a delete only the key counts, and the other fields may be missing. */
  void encode(@Nullable Object[] fields, boolean onlyKey, PackedRows into) {
    into.startRow();
    for (int column = 0; column < mappings.length; column++) {
      if (onlyKey && !inKey[column]) {
        into.addField(null);
      } else {
        encode(column, fields[mappings[column].field()], into);
      }
    }
  }

  /** Adds one field. */
  void encode(int column, @Nullable Object value, PackedRows into) {
    if (value == null && requires(column)) {
      throw new ConnectorException(
          ErrorCode.BAD_VALUE,
          id
              + ", column "
              + columns.get(column).name()
              + ": a row has NULL, and the column is NOT NULL or part of the key. Leave such rows out, or allow NULL in the target.");
    }
    try {
      into.addField(value == null ? null : encoders.get(column).apply(value));
    } catch (Refusal refusal) {
      throw refused(mappings[column], refusal);
    }
  }

  private ConnectorException refused(ColumnMapping mapping, Refusal refusal) {
    Type from = mapping.incoming().dataType();
    Type to = mapping.target().dataType();
    if (TypeKinds.isText(from) && TypeKinds.length(to) < TypeKinds.length(from)) {
      // As text already, the value needs room rather than another type.
      return new ConnectorException(
          ErrorCode.BAD_VALUE,
          id
              + ", column "
              + mapping.incoming().name()
              + ": "
              + refusal.reason()
              + " Make the target's column wider or, if it is a key at its limit, make the table again with other primary_keys, or [] for none.");
    }
    return Values.badValue(id, mapping.incoming().name(), refusal);
  }

  /** Half of a surrogate pair would reach the database as a question mark. */
  @SuppressWarnings("CheckReturnValue")
  private static String wellFormed(String value) {
    try {
      Utf8.encodedLength(value);
      return value;
    } catch (IllegalArgumentException halfAPair) {
      throw Values.refusal(value, "is not valid Unicode");
    }
  }
}
