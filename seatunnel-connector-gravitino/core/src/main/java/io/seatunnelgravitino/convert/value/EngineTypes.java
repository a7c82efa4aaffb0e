package io.seatunnelgravitino.convert.value;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.model.TypeVisitor;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.ArrayType;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.DecimalType;
import org.apache.seatunnel.api.table.type.LocalTimeType;
import org.apache.seatunnel.api.table.type.MapType;
import org.apache.seatunnel.api.table.type.PrimitiveByteArrayType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;

/** The SeaTunnel type whose Java values carry a Gravitino type without loss. */
public final class EngineTypes extends TypeVisitor<SeaTunnelDataType<?>> {
  private static final List<ArrayType<?, ?>> STOCK_ARRAYS =
      ImmutableList.of(
          ArrayType.STRING_ARRAY_TYPE,
          ArrayType.BOOLEAN_ARRAY_TYPE,
          ArrayType.BYTE_ARRAY_TYPE,
          ArrayType.SHORT_ARRAY_TYPE,
          ArrayType.INT_ARRAY_TYPE,
          ArrayType.LONG_ARRAY_TYPE,
          ArrayType.FLOAT_ARRAY_TYPE,
          ArrayType.DOUBLE_ARRAY_TYPE,
          ArrayType.LOCAL_DATE_ARRAY_TYPE,
          ArrayType.LOCAL_TIME_ARRAY_TYPE,
          ArrayType.LOCAL_DATE_TIME_ARRAY_TYPE);

  private final SeaTunnelDataType<?> instants;

  private EngineTypes(SeaTunnelDataType<?> instants) {
    this.instants = instants;
  }

  /** The type of the values in our rows, in which an instant is its UTC reading. */
  public static SeaTunnelDataType<?> of(Type type) {
    return new EngineTypes(LocalTimeType.LOCAL_DATE_TIME_TYPE).visit(type);
  }

  /** The same, but with SeaTunnel's zoned type for instants, where it has one. */
  public static SeaTunnelDataType<?> zoned(Type type) {
    return new EngineTypes(Instants.ZONED_TYPE).visit(type);
  }

  @Override
  protected SeaTunnelDataType<?> leaf(Type gravitinoType) {
    Type type = TypeKinds.signed(gravitinoType);
    switch (type.name()) {
      case BOOLEAN:
        return BasicType.BOOLEAN_TYPE;
      case BYTE:
        return BasicType.BYTE_TYPE;
      case SHORT:
        return BasicType.SHORT_TYPE;
      case INTEGER:
        return BasicType.INT_TYPE;
      case LONG:
        return BasicType.LONG_TYPE;
      case FLOAT:
        return BasicType.FLOAT_TYPE;
      case DOUBLE:
        return BasicType.DOUBLE_TYPE;
      case DATE:
        return LocalTimeType.LOCAL_DATE_TYPE;
      case TIME:
        return LocalTimeType.LOCAL_TIME_TYPE;
      case TIMESTAMP:
        return TypeKinds.isInstant(type) ? instants : LocalTimeType.LOCAL_DATE_TIME_TYPE;
      case FIXED:
      case BINARY:
        return PrimitiveByteArrayType.INSTANCE;
      case NULL:
        return BasicType.VOID_TYPE;

      default:
        if (TypeKinds.isDecimal(type)) {
          return new DecimalType(TypeKinds.precision(type), TypeKinds.scale(type));
        }
        if (TypeKinds.isText(type)) {
          return BasicType.STRING_TYPE;
        }
        throw new Refusal("SeaTunnel has no type for " + TypeNames.print(type) + ".");
    }
  }

  /** The class of the type's values in a row. */
  public static Class<?> valueClass(Type type) {
    return valueClass(of(type));
  }

  /** SeaTunnel's own array types for times name the wrong class. */
  private static Class<?> valueClass(SeaTunnelDataType<?> type) {
    return type instanceof ArrayType
        ? Array.newInstance(valueClass(((ArrayType<?, ?>) type).getElementType()), 0).getClass()
        : type.getTypeClass();
  }

  @Override
  protected SeaTunnelDataType<?> struct(
      Types.StructType struct, List<SeaTunnelDataType<?>> fields) {
    return new SeaTunnelRowType(
        Arrays.stream(struct.fields()).map(Types.StructType.Field::name).toArray(String[]::new),
        fields.toArray(new SeaTunnelDataType<?>[0]));
  }

  @Override
  protected SeaTunnelDataType<?> map(
      Types.MapType map, SeaTunnelDataType<?> key, SeaTunnelDataType<?> value) {
    try {
      return new MapType<>(key, value);
    } catch (IllegalArgumentException unsupportedKey) {
      throw new Refusal(
          "SeaTunnel has no map with keys of " + TypeNames.print(map.keyType()) + ".");
    }
  }

  @Override
  protected SeaTunnelDataType<?> list(Types.ListType list, SeaTunnelDataType<?> element) {
    for (ArrayType<?, ?> stock : STOCK_ARRAYS) {
      if (stock.getElementType().equals(element)) {
        return stock;
      }
    }
    // The constructor is protected on 2.3.8, and a stock sink could not load a subclass of ours.
    try {
      Constructor<?> constructor =
          ArrayType.class.getDeclaredConstructor(Class.class, SeaTunnelDataType.class);
      constructor.setAccessible(true);
      Class<?> arrayClass = Array.newInstance(valueClass(element), 0).getClass();
      return (SeaTunnelDataType<?>) constructor.newInstance(arrayClass, element);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This SeaTunnel builds array types another way", e);
    }
  }
}
