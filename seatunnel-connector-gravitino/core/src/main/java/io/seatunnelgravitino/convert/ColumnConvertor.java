package io.seatunnelgravitino.convert;

import io.seatunnelgravitino.convert.value.EngineTypes;
import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.TypeJson;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.model.TypeRewriter;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.jspecify.annotations.Nullable;

/** One Gravitino column to one SeaTunnel column. */
final class ColumnConvertor {
  private final TypeMapping mapping;

  private final boolean zoned;

  /**
   * @param zoned whether instants get SeaTunnel's zoned type, where it has one
   */
  ColumnConvertor(TypeMapping mapping, boolean zoned) {
    this.mapping = mapping;
    this.zoned = zoned;
  }

  org.apache.seatunnel.api.table.catalog.Column convert(ColumnDefinition column) {
    Type type = TypeRewriter.mapLeaves(column.dataType(), leaf -> rowType(leaf, column));
    SeaTunnelDataType<?> engineType = zoned ? EngineTypes.zoned(type) : EngineTypes.of(type);

    Map<String, Object> hints = new HashMap<>();
    hints.put(Hints.TYPE, TypeJson.toText(type));
    putIfPresent(hints, Hints.DIALECT, column.dialect());
    putIfPresent(hints, Hints.NATIVE_TYPE, column.nativeType());
    putIfPresent(hints, Hints.TYPE_DEFINITION, column.typeDefinition());
    putIfPresent(hints, Hints.AUTO_INCREMENT, column.autoIncrement() ? true : null);
    Object constant = trustedConstant(column, type);
    if (constant != null && engineType.getTypeClass() == OffsetDateTime.class) {
      constant = ((LocalDateTime) constant).atOffset(ZoneOffset.UTC);
    }
    if (constant == null && column.hasDefault() && !column.autoIncrement()) {
      hints.put(Hints.DEFAULT_EXPRESSION, Defaults.describe(column.defaultValue()));
    }

    return new PhysicalColumn(
        column.name(),
        engineType,
        length(type),
        scale(type),
        column.nullable(),
        constant,
        column.comment(),
        sourceType(column),
        hints);
  }

  private static void putIfPresent(Map<String, Object> hints, String key, @Nullable Object value) {
    if (value != null) {
      hints.put(key, value);
    }
  }

  private static String sourceType(ColumnDefinition column) {
    Type declared = column.dataType();
    if (column.nativeType() != null || TypeKinds.isNested(declared)) {
      return column.typeLabel();
    }
    if (declared instanceof Types.ExternalType) {
      return ((Types.ExternalType) declared).catalogString();
    }
    return declared.simpleString();
  }

  /** The type that the values have in rows. */
  private Type rowType(Type type, ColumnDefinition column) {
    if (type instanceof Types.UnionType) {
      throw new Refusal("a union has no SeaTunnel type.");
    }
    if (type instanceof Types.UnparsedType) {
      String name = TypeNames.print(type);
      throw new Refusal(
          name.trim().toLowerCase(Locale.ROOT).startsWith("decimal")
              ? name + " is malformed: a decimal needs a precision of 1 to 38 and a scale up to it."
              : name + " is not a type that this connector knows.");
    }
    if (mapping == TypeMapping.LOSSLESS) {
      return type instanceof Types.ExternalType
          ? KnownDatabases.resolve((Types.ExternalType) type, column.dialect())
          : type;
    }
    if (TypeKinds.isInteger(type)) {
      return TypeNames.primitive(type.name().name());
    }
    return type instanceof Types.ExternalType && TypeKinds.isDecimal(type)
        ? TypeKinds.UNBOUNDED_DECIMAL
        : type;
  }

  private static @Nullable Long length(Type type) {
    if (TypeKinds.isDecimal(TypeKinds.signed(type))) {
      return (long) TypeKinds.precision(type);
    }
    if (type instanceof Types.TimestampType) {
      int digits = TypeKinds.fraction(type, -1);
      return digits < 0 ? null : Long.valueOf(digits);
    }
    int length = type instanceof Types.UUIDType ? Integer.MAX_VALUE : TypeKinds.length(type);
    return length == Integer.MAX_VALUE ? null : Long.valueOf(length);
  }

  private @Nullable Integer scale(Type type) {
    if (TypeKinds.isDecimal(TypeKinds.signed(type))) {
      return TypeKinds.scale(type);
    }
    int digits = TypeKinds.fraction(type, -1);
    return digits < 0 || mapping == TypeMapping.PUBLISHED ? null : Integer.valueOf(digits);
  }

  /** A text default that Gravitino may have garbled counts only if the database itself gave it. */
  private static @Nullable Object trustedConstant(ColumnDefinition column, Type type) {
    String text = Defaults.literalText(column.defaultValue()).orElse(null);
    boolean maybeGarbled =
        TypeKinds.isText(type)
            && column.nativeType() == null
            && !column.declared()
            && KnownDatabases.mayGarbleTextDefaults(column.dialect());
    if (text == null || maybeGarbled) {
      return null;
    }
    try {
      return TextParser.of(type).apply(text);
    } catch (Refusal notOfItsType) {
      return null;
    }
  }
}
