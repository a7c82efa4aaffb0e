package io.seatunnelgravitino.convert;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.convert.value.EngineTypes;
import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.convert.value.ValueText;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.SizedName;
import io.seatunnelgravitino.model.TypeJson;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.expressions.UnparsedExpression;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.type.ArrayType;
import org.apache.seatunnel.api.table.type.DecimalType;
import org.apache.seatunnel.api.table.type.MapType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/** One SeaTunnel column, from our source or any other, to one Gravitino column. */
final class ColumnRestorer {
  private static final SizedName.Syntax CHARACTER_TYPE =
      new SizedName.Syntax("(?i)character(?: varying)?|n?(?:var)?char2?|bpchar", ".*");

  private ColumnRestorer() {}

  static ColumnDefinition restore(Column column, @Nullable String tableDialect) {
    Map<String, Object> hints =
        column.getOptions() == null ? ImmutableMap.of() : column.getOptions();
    Object hinted = hints.get(Hints.TYPE);
    Type type = hinted == null ? null : TypeJson.fromText(hinted.toString());
    ColumnDefinition restored;
    // A transform may have changed the type and kept the options.
    if (type != null
        && (EngineTypes.of(type).equals(column.getDataType())
            || EngineTypes.zoned(type).equals(column.getDataType()))) {
      Object expression = hints.get(Hints.DEFAULT_EXPRESSION);
      Object constant = column.getDefaultValue();
      restored =
          new ColumnDefinition(column.getName(), type)
              .withOrigin((String) hints.get(Hints.DIALECT), (String) hints.get(Hints.NATIVE_TYPE))
              .withTypeDefinition((String) hints.get(Hints.TYPE_DEFINITION))
              .withAutoIncrement(hints.containsKey(Hints.AUTO_INCREMENT))
              .withDefault(
                  constant != null
                      ? Defaults.literal(ValueText.of(type).apply(constant))
                      : expression == null ? null : Defaults.fromSql(expression.toString()));
    } else {
      Type plain = typeOf(column.getDataType());
      Type inferred =
          KnownDatabases.hidesPrecision(tableDialect, column.getSourceType())
              ? plain
              : sized(plain, column);
      restored =
          new ColumnDefinition(column.getName(), inferred)
              .withOrigin(
                  tableDialect,
                  hinted == null && tableDialect != null ? column.getSourceType() : null)
              .withInferred(column.getSourceType() == null)
              .withDefault(stockDefault(column, inferred));
    }
    return restored.withNullable(column.isNullable()).withComment(column.getComment());
  }

  private static Type typeOf(SeaTunnelDataType<?> type) {
    switch (type.getSqlType().name()) {
      case "TINYINT":
        return Types.ByteType.get();
      case "SMALLINT":
        return Types.ShortType.get();
      case "INT":
        return Types.IntegerType.get();
      case "BIGINT":
        return Types.LongType.get();
      case "BYTES":
        return Types.BinaryType.get();
      case "DECIMAL":
        DecimalType decimal = (DecimalType) type;
        return decimal.getPrecision() < 1
            ? Types.DecimalType.of(TypeKinds.MAX_DECIMAL_DIGITS, 18)
            : TypeKinds.decimal(decimal.getPrecision(), decimal.getScale());
      case "ARRAY":
        return Types.ListType.nullable(typeOf(((ArrayType<?, ?>) type).getElementType()));
      case "MAP":
        MapType<?, ?> map = (MapType<?, ?>) type;
        return Types.MapType.valueNullable(typeOf(map.getKeyType()), typeOf(map.getValueType()));
      case "ROW":
        SeaTunnelRowType row = (SeaTunnelRowType) type;
        return Types.StructType.of(
            IntStream.range(0, row.getTotalFields())
                .mapToObj(
                    i ->
                        Types.StructType.Field.nullableField(
                            row.getFieldName(i), typeOf(row.getFieldType(i))))
                .toArray(Types.StructType.Field[]::new));
      default:
        // The other primitives have the same name on both sides.
        Type same = TypeNames.primitive(type.getSqlType().name());
        if (same instanceof Types.UnparsedType) {
          throw new Refusal("Gravitino has no type for " + type.getSqlType() + ".");
        }
        return same;
    }
  }

  private static Type sized(Type type, Column column) {
    if (type instanceof Types.StringType) {
      long length = column.getColumnLength() == null ? 0 : column.getColumnLength();
      if (column.getSourceType() != null) {
        // The stock Jdbc source multiplies lengths by four; the type's own name has the true one.
        Optional<SizedName> named =
            CHARACTER_TYPE
                .parse(column.getSourceType())
                .filter(name -> name.hasSize() && !name.hasScale());
        boolean multiplied = column.getSourceType().matches("(?i)n?(var)?char2?|bpchar");
        length = named.isPresent() ? named.get().size() : multiplied ? length : 0;
      }
      return length > 0 && length < Integer.MAX_VALUE ? Types.VarCharType.of((int) length) : type;
    }
    boolean timed = type instanceof Types.TimeType || type instanceof Types.TimestampType;
    Integer digits = column.getScale();
    // A schema block reports 0 where it means nothing at all.
    boolean stated = digits != null && digits >= (column.getSourceType() == null ? 1 : 0);
    return timed && stated
        ? TypeKinds.withFraction(type, Math.min(requireNonNull(digits), 9))
        : type;
  }

  /** A schema block gives a value, but a database source gives SQL, which may look like one. */
  private static @Nullable Expression stockDefault(Column column, Type type) {
    Object given = column.getDefaultValue();
    if (given == null) {
      return null;
    }
    String text = given.toString();
    if (TypeKinds.isText(type) && column.getSourceType() != null) {
      return UnparsedExpression.of(text);
    }
    try {
      return Defaults.literal(ValueText.of(type).apply(TextParser.of(type).apply(text)));
    } catch (Refusal noConstant) {
      return Defaults.fromSql(text);
    }
  }
}
