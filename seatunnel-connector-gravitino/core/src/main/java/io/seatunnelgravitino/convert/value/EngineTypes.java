package io.seatunnelgravitino.convert.value;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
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
public final class EngineTypes {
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

  private EngineTypes() {}

  public static SeaTunnelDataType<?> of(Type gravitinoType) {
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
        return TypeKinds.isInstant(type) ? Instants.TYPE : LocalTimeType.LOCAL_DATE_TIME_TYPE;
      case FIXED:
      case BINARY:
        return PrimitiveByteArrayType.INSTANCE;
      case NULL:
        return BasicType.VOID_TYPE;
      case LIST:
        return array((Types.ListType) type);
      case MAP:
        return map((Types.MapType) type);
      case STRUCT:
        return row(((Types.StructType) type).fields());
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
    return type instanceof Types.ListType
        ? Array.newInstance(valueClass(((Types.ListType) type).elementType()), 0).getClass()
        : of(type).getTypeClass();
  }

  private static SeaTunnelDataType<?> row(Types.StructType.Field[] fields) {
    String[] names = new String[fields.length];
    SeaTunnelDataType<?>[] types = new SeaTunnelDataType<?>[fields.length];
    for (int i = 0; i < fields.length; i++) {
      names[i] = fields[i].name();
      types[i] = of(fields[i].type());
    }
    return new SeaTunnelRowType(names, types);
  }

  private static SeaTunnelDataType<?> map(Types.MapType map) {
    try {
      return new MapType<>(of(map.keyType()), of(map.valueType()));
    } catch (IllegalArgumentException unsupportedKey) {
      throw new Refusal(
          "SeaTunnel has no map with keys of " + TypeNames.print(map.keyType()) + ".");
    }
  }

  private static SeaTunnelDataType<?> array(Types.ListType list) {
    SeaTunnelDataType<?> element = of(list.elementType());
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
      return (SeaTunnelDataType<?>) constructor.newInstance(valueClass(list), element);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This SeaTunnel builds array types another way", e);
    }
  }
}
