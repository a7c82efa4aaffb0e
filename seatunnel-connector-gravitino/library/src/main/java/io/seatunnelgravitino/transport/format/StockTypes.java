package io.seatunnelgravitino.transport.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.convert.value.Instants;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** The types that the stock Parquet, ORC and Avro code carries unchanged, in either direction. */
public final class StockTypes {
  private StockTypes() {}

  /** Refuses, in one report, the columns that would be changed or that the stock code fails on. */
  public static void check(Format format, Object table, List<ColumnDefinition> columns) {
    Report report = new Report();
    for (ColumnDefinition column : columns) {
      if (!carries(format, column.dataType())) {
        report.problem(table, column.name(), why(format, column.dataType()));
      }
    }
    report.throwIfProblems(ErrorCode.UNSUPPORTED);
  }

  public static String why(Format format, Object type) {
    return "SeaTunnel's "
        + format
        + " code does not carry "
        + (type instanceof Type ? TypeNames.print((Type) type) : type)
        + " unchanged. Leave the column out with columns, or use format = json.";
  }

  /** The error for one value that the stock code would change. */
  public static ConnectorException notCarried(
      TableId table, ColumnDefinition column, Refusal refusal) {
    return ConnectorException.aboutColumn(
        table,
        column.name(),
        ErrorCode.BAD_VALUE,
        refusal.reason() + " Use format = json, which keeps every value.");
  }

  public static boolean carries(Format format, Type type) {
    if (type instanceof Types.ListType) {
      Type element = ((Types.ListType) type).elementType();
      // The ORC reader decodes a list's strings in the JVM's own character set.
      return isSimple(element)
          && (format != Format.ORC
              || !TypeKinds.isText(element)
              || Charset.defaultCharset().equals(UTF_8));
    }
    if (type instanceof Types.MapType) {
      // The ORC reader makes an empty map of NULL.
      Types.MapType map = (Types.MapType) type;
      return format != Format.ORC && TypeKinds.isText(map.keyType()) && isSimple(map.valueType());
    }
    if (type instanceof Types.StructType) {
      return Arrays.stream(((Types.StructType) type).fields())
          .map(Types.StructType.Field::type)
          .allMatch(
              field ->
                  isSimple(field)
                      || field instanceof Types.DateType
                      || field instanceof Types.DecimalType
                      || (TypeKinds.isNested(field) && carries(format, field)));
    }
    return !(type instanceof Types.TimeType || type instanceof Types.NullType)
        && !(type instanceof Types.ExternalType && TypeKinds.isDecimal(type));
  }

  private static boolean isSimple(Type type) {
    Type.Name name = TypeKinds.signed(type).name();
    return TypeKinds.isText(type)
        || TypeKinds.isFloating(type)
        || name == Type.Name.BOOLEAN
        || name == Type.Name.INTEGER
        || name == Type.Name.LONG;
  }

  /** The stock code knows no zoned timestamp, so an instant goes as its UTC reading. */
  public static Type asStock(Type type) {
    return type instanceof Types.TimestampType ? Types.TimestampType.withoutTimeZone() : type;
  }

  /** Parquet and Avro, as the stock code writes them, keep milliseconds. */
  public static LocalDateTime wholeMillis(Object timestamp, Format format) {
    LocalDateTime reading = Instants.toUtc(timestamp);
    if (reading.getNano() % 1_000_000 != 0) {
      throw Values.refusal(
          reading, "is finer than the milliseconds that SeaTunnel's " + format + " writer keeps");
    }
    return reading;
  }
}
