package io.seatunnelgravitino.model;

import java.util.Optional;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** MySQL's names for numbers and bytes, which Gravitino and the database both report. */
public final class MysqlTypeNames {
  private MysqlTypeNames() {}

  /** The size is the number in brackets, or 0. */
  public static Optional<Type> known(String name, int size, boolean unsigned) {
    return Optional.ofNullable(typeOf(name, size, unsigned));
  }

  private static @Nullable Type typeOf(String name, int size, boolean unsigned) {
    switch (name) {
      case "tinyint":
        return unsigned ? Types.ByteType.unsigned() : Types.ByteType.get();
      case "smallint":
        return unsigned ? Types.ShortType.unsigned() : Types.ShortType.get();
      case "year":
        return Types.ShortType.get();
      case "mediumint":
        return Types.IntegerType.get();
      case "int":
        return unsigned ? Types.IntegerType.unsigned() : Types.IntegerType.get();
      case "bigint":
        return unsigned ? Types.LongType.unsigned() : Types.LongType.get();
      case "float":
        return Types.FloatType.get();
      case "double":
        return Types.DoubleType.get();
      case "bit":
        return size == 1 ? Types.BooleanType.get() : bytes((size + 7) / 8);
      case "binary":
        return bytes(size);
      default:
        return isBlob(name) || isSpatial(name) || name.equals("varbinary") ? bytes(0) : null;
    }
  }

  private static Type bytes(int length) {
    return length == 0 ? Types.BinaryType.get() : Types.FixedType.of(length);
  }

  public static boolean isBlob(String name) {
    return name.matches("(tiny|medium|long)?blob");
  }

  public static boolean isSpatial(String name) {
    return name.matches("geometry|geom(etry)?collection|(multi)?(point|linestring|polygon)");
  }
}
