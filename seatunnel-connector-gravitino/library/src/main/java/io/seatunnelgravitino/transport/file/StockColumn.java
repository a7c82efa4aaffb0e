package io.seatunnelgravitino.transport.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.transport.format.Format;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/**
 * What a column of a Parquet or ORC file truly holds, and the way there from the stock reader's
 * value.
 */
final class StockColumn {
  private static final byte[] REPLACEMENT = "\uFFFD".getBytes(UTF_8);
  private static final int FIRST_GREGORIAN_YEAR = 1583;

  final Type type;
  final UnaryOperator<Object> repair;

  StockColumn(Type type, UnaryOperator<Object> repair) {
    this.type = type;
    this.repair = repair;
  }

  static StockColumn asRead(Type type) {
    return new StockColumn(type, value -> value);
  }

  static StockColumn ofOrc(Type type) {
    if (type instanceof Types.TimestampType) {
      return new StockColumn(type, value -> survivingOrc((LocalDateTime) value));
    }
    return new StockColumn(
        type,
        value -> {
          if (value instanceof byte[] && Bytes.indexOf((byte[]) value, REPLACEMENT) >= 0) {
            throw new Refusal(
                "SeaTunnel's orc reader has decoded these bytes as text, and lost some.");
          }
          return value;
        });
  }

  /**
   * The stock ORC code takes a clock reading through the JVM's zone, which moves one in a gap to
   * either side of it.
   */
  static LocalDateTime survivingOrc(LocalDateTime reading) {
    ZoneId zone = ZoneId.systemDefault();
    ZoneOffsetTransition change =
        zone.getRules().previousTransition(reading.plusDays(1).toInstant(ZoneOffset.UTC));
    if (change != null
        && change.isGap()
        && !reading.isBefore(change.getDateTimeBefore().minus(change.getDuration()))
        && reading.isBefore(change.getDateTimeAfter().plus(change.getDuration()))) {
      throw nearClockChange(reading, Format.ORC);
    }
    boolean lastSecondBeforeEpoch =
        reading.getNano() > 0 && reading.atZone(zone).toEpochSecond() == -1;
    if (reading.getYear() < FIRST_GREGORIAN_YEAR || lastSecondBeforeEpoch) {
      throw Values.refusal(reading, "is a time that SeaTunnel's orc code shifts");
    }
    return reading;
  }

  /** The stock Parquet code shows an instant in the JVM's zone, where two may look alike. */
  static Instant instantOf(LocalDateTime inJvmZone) {
    List<ZoneOffset> offsets = ZoneId.systemDefault().getRules().getValidOffsets(inJvmZone);
    if (offsets.size() != 1) {
      throw nearClockChange(inJvmZone, Format.PARQUET);
    }
    return inJvmZone.toInstant(offsets.get(0));
  }

  private static Refusal nearClockChange(LocalDateTime reading, Format format) {
    return Values.refusal(
        reading,
        "is at a clock change in the engine's zone, where SeaTunnel's "
            + format
            + " code confuses times. Run the engine with -Duser.timezone=UTC");
  }
}
