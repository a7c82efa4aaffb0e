package io.seatunnelgravitino.transport.file;

import static org.apache.commons.lang3.reflect.MethodUtils.invokeMethod;

import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import io.seatunnelgravitino.transport.format.Codec;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.StockTypes;
import io.seatunnelgravitino.transport.format.TimeParser;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.hadoop.fs.Path;

/** Reads from a Parquet file's footer what the stock reader overlooks: units, scales and signs. */
final class ParquetColumns {
  private static final String FOOTER_READER =
      "org.apache.seatunnel.shade.connector.file.org.apache.parquet.hadoop.ParquetFileReader";
  private static final Pattern TIME =
      Pattern.compile(".* \\((TIME|TIMESTAMP)\\((\\w+),(true|false)\\)\\)( = \\d+)?");
  private static final Pattern LONG_DECIMAL =
      Pattern.compile("\\w+ int64 .* \\(DECIMAL\\((\\d+),(\\d+)\\)\\)( = \\d+)?");
  private static final Pattern UNSIGNED_LONG =
      Pattern.compile(".* \\(INTEGER\\(64,false\\)\\)( = \\d+)?");

  /** INT96 loses all below the millisecond, and other fixed bytes are taken for INT96. */
  private static final Pattern CHANGED =
      Pattern.compile(
          "(?m)^\\s*\\w+ (int96 |fixed_len_byte_array(?!.*\\(DECIMAL)|int64 .*\\((TIME|DECIMAL|INTEGER\\(64,false))");

  private ParquetColumns() {}

  /**
   * Each top-level column as Parquet prints it, such as {@code optional int64 at
   * (TIMESTAMP(MICROS,true))}.
   */
  static Map<String, String> declarations(StockConnector stock, Codec.InputFile file)
      throws ReflectiveOperationException {
    Object footer =
        MethodUtils.invokeStaticMethod(
            stock.classLoader().loadClass(FOOTER_READER),
            "readFooter",
            file.hadoop(),
            new Path(file.path()));
    Object schema = invokeMethod(invokeMethod(footer, "getFileMetaData"), "getSchema");
    Map<String, String> declarations = new LinkedHashMap<>();
    for (Object field : (List<?>) invokeMethod(schema, "getFields")) {
      declarations.put((String) invokeMethod(field, "getName"), field.toString());
    }
    return declarations;
  }

  static StockColumn truthOf(Type asRead, String declaration) {
    Matcher time = TIME.matcher(declaration);
    if (time.matches()) {
      return time(
          time.group(1).equals("TIME"),
          ChronoUnit.valueOf(time.group(2)),
          time.group(3).equals("true"));
    }
    Matcher decimal = LONG_DECIMAL.matcher(declaration);
    if (decimal.matches()) {
      int scale = Integer.parseInt(decimal.group(2));
      return new StockColumn(
          Types.DecimalType.of(Integer.parseInt(decimal.group(1)), scale),
          value -> value instanceof Long ? BigDecimal.valueOf((Long) value, scale) : value);
    }
    if (UNSIGNED_LONG.matcher(declaration).matches()) {
      return new StockColumn(
          Types.LongType.unsigned(), value -> new BigDecimal(Long.toUnsignedString((Long) value)));
    }
    if (CHANGED.matcher(declaration).find()) {
      throw new Refusal(
          StockTypes.why(Format.PARQUET, "'" + declaration.replaceAll("\\s+", " ") + "'"));
    }
    return StockColumn.asRead(asRead);
  }

  private static StockColumn time(boolean ofDay, ChronoUnit unit, boolean instant) {
    Function<Object, LocalDateTime> reading =
        value ->
            value instanceof Long
                ? TimeParser.sinceEpoch(BigDecimal.valueOf((Long) value), unit)
                : LocalDateTime.ofInstant(
                    StockColumn.instantOf((LocalDateTime) value), ZoneOffset.UTC);
    if (ofDay) {
      return new StockColumn(
          Types.TimeType.get(), value -> TimeParser.sinceMidnight(reading.apply(value), value));
    }
    return new StockColumn(
        instant ? Types.TimestampType.withTimeZone() : Types.TimestampType.withoutTimeZone(),
        reading::apply);
  }
}
