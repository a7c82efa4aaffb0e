package io.seatunnelgravitino.convert.value;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.apache.seatunnel.api.table.type.LocalTimeType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;

/**
 * Zoned timestamps in rows. SeaTunnel 2.3.8 has no type for them, so there they travel as UTC clock
 * readings, and the column's Gravitino type says that they are instants.
 */
public final class Instants {
  /** The SeaTunnel type of a zoned timestamp on the running engine. */
  public static final SeaTunnelDataType<?> TYPE = engineType();

  private static final boolean ENGINE_HAS_TYPE = TYPE.getTypeClass() == OffsetDateTime.class;

  private Instants() {}

  private static SeaTunnelDataType<?> engineType() {
    try {
      return (SeaTunnelDataType<?>) LocalTimeType.class.getField("OFFSET_DATE_TIME_TYPE").get(null);
    } catch (ReflectiveOperationException olderEngine) {
      return LocalTimeType.LOCAL_DATE_TIME_TYPE;
    }
  }

  /** The row value for the instant that reads like this in UTC. */
  public static Object fromUtc(LocalDateTime utc) {
    return ENGINE_HAS_TYPE ? utc.atOffset(ZoneOffset.UTC) : utc;
  }

  /** The UTC reading of an instant in a row; a zoneless timestamp comes back as it is. */
  public static LocalDateTime toUtc(Object value) {
    return value instanceof OffsetDateTime
        ? ((OffsetDateTime) value).withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()
        : (LocalDateTime) value;
  }
}
