package io.seatunnelgravitino.cli.schema;

import io.seatunnelgravitino.model.TypeKinds;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** Gravitino's types for the parameters that a file states, which may be out of any range. */
public final class StatedTypes {
  /** What Arrow's Decimal256, the widest decimal of any format here, can hold. */
  public static final int MAX_DECIMAL_DIGITS = 76;

  private StatedTypes() {}

  public static Type decimal(int precision, int scale, Place place) {
    if (precision < 1 || Math.max(precision, Math.abs((long) scale)) > MAX_DECIMAL_DIGITS) {
      throw place.malformed("there is no decimal(" + precision + "," + scale + ")");
    }
    return TypeKinds.decimal(precision, scale);
  }

  public static Type timestamp(boolean instant, int fractionDigits) {
    return instant
        ? Types.TimestampType.withTimeZone(fractionDigits)
        : Types.TimestampType.withoutTimeZone(fractionDigits);
  }
}
