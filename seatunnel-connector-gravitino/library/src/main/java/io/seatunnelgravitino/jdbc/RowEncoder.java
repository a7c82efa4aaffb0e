package io.seatunnelgravitino.jdbc;

import com.google.common.base.Utf8;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.value.Conversions;
import io.seatunnelgravitino.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Turns incoming rows into the values that go to the database, or refuses them by column. */
final class RowEncoder {
  private final TableId id;
  private final ColumnMapping[] mappings;
  private final List<Function<Object, Object>> encoders = new ArrayList<>();
  private final boolean[] required;

  RowEncoder(Dialect dialect, TablePlan plan) {
    id = plan.id();
    mappings = plan.mappings().toArray(new ColumnMapping[0]);
    required = new boolean[mappings.length];
    for (ColumnMapping mapping : mappings) {
      ColumnDefinition from = mapping.incoming();
      ColumnDefinition to = mapping.target();
      required[encoders.size()] = !to.nullable() || plan.key().contains(to.name());
      // Text that a database printed goes back into the same native type untouched.
      boolean printed = TypeKinds.isText(from.dataType()) && from.hasNativeTypeOf(to);
      ColumnDefinition written = printed ? to.withType(Types.StringType.get()) : to;
      encoders.add(
          Conversions.of(from.dataType(), written.dataType())
              .andThen(dialect.writing().encoder(written)));
    }
  }

  /** For a delete only the key counts, and the other fields may be missing. */
  @Nullable Object[] encode(@Nullable Object[] fields, int @Nullable [] only) {
    @Nullable Object[] values = new Object[mappings.length];
    int count = only == null ? values.length : only.length;
    for (int n = 0; n < count; n++) {
      int i = only == null ? n : only[n];
      Object value = fields[mappings[i].field()];
      if (value == null && required[i]) {
        throw new ConnectorException(
            ErrorCode.BAD_VALUE,
            id
                + ", column "
                + mappings[i].target().name()
                + ": a row has NULL, and the column is NOT NULL or part of the key. Leave such rows out, or allow NULL in the target.");
      }
      try {
        values[i] = value == null ? null : wellFormed(encoders.get(i).apply(value));
      } catch (Refusal refusal) {
        throw refused(mappings[i], refusal);
      }
    }
    return values;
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
  private static Object wellFormed(Object value) {
    try {
      if (value instanceof String) {
        Utf8.encodedLength((String) value);
      }
      return value;
    } catch (IllegalArgumentException halfAPair) {
      throw Values.refusal(value, "is not valid Unicode");
    }
  }
}
