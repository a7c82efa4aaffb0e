package io.seatunnelgravitino.convert.value;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.apache.seatunnel.api.table.type.LocalTimeType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;

/**
 * Zoned timestamps in rows. Ours are UTC clock readings on every engine, and the column's Gravitino
 * type says that they are instants: SeaTunnel 2.3.8 has no zoned type, and later releases had one
 * long before their sinks could write it.
 */
public final class Instants {
  /** The zoned type of the SeaTunnel on the class path; if it has none, the zoneless one. */
  public static final SeaTunnelDataType<?> ZONED_TYPE = zonedType();

  private Instants() {}

  private static SeaTunnelDataType<?> zonedType() {
    try {
      return (SeaTunnelDataType<?>) LocalTimeType.class.getField("OFFSET_DATE_TIME_TYPE").get(null);
    } catch (ReflectiveOperationException olderEngine) {
      return LocalTimeType.LOCAL_DATE_TIME_TYPE;
    }
  }

  /** The UTC reading of a stock source's zoned value; a reading comes back as it is. */
  public static LocalDateTime toUtc(Object value) {
    return value instanceof OffsetDateTime
        ? ((OffsetDateTime) value).withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()
        : (LocalDateTime) value;
  }
}
