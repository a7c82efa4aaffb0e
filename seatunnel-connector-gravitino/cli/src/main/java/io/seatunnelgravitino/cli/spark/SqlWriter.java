package io.seatunnelgravitino.cli.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.model.TypeVisitor;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;
import org.jspecify.annotations.Nullable;

/** Writes a CREATE TABLE in the types that Spark 3.4 and later have. */
public final class SqlWriter {
  private SqlWriter() {}

  public static byte[] write(TableDefinition table, Place root) {
    StringJoiner columns =
        new StringJoiner(",\n  ", "CREATE TABLE " + name(table.name()) + " (\n  ", "\n)");
    Set<String> seen = new HashSet<>();
    for (ColumnDefinition column : table.columnList()) {
      Place place = root.child(column.name());
      if (!seen.add(column.name().toLowerCase(Locale.ROOT))) {
        place.refuse("Spark cannot tell it from another column that differs in letter case only");
      }
      columns.add(
          name(column.name())
              + " "
              + type(column.dataType(), place)
              + (column.nullable() ? "" : " NOT NULL")
              + SqlDefaults.clause(column)
              + comment(" ", column.comment()));
    }
    String partitioning =
        Arrays.stream(table.partitioning())
            .map(SqlWriter::partitionField)
            .filter(Objects::nonNull)
            .collect(Collectors.joining(", "));
    return (columns
            + (partitioning.isEmpty() ? "" : "\nPARTITIONED BY (" + partitioning + ")")
            + comment("\n", table.comment())
            + ";\n")
        .getBytes(UTF_8);
  }

  private static String type(Type given, Place place) {
    Type type = TypeKinds.signed(given);
    List<Field> inner = TypeVisitor.members(type);
    return switch (type.name()) {
      case NULL -> "VOID";
      case BOOLEAN -> "BOOLEAN";
      case BYTE -> "TINYINT";
      case SHORT -> "SMALLINT";
      case INTEGER -> "INT";
      case LONG -> "BIGINT";
      case FLOAT, DOUBLE, DECIMAL, DATE, VARCHAR, FIXEDCHAR ->
          type.simpleString().toUpperCase(Locale.ROOT);
      case TIMESTAMP -> timestamp((Types.TimestampType) type);
      case INTERVAL_YEAR -> "INTERVAL YEAR TO MONTH";
      case INTERVAL_DAY -> "INTERVAL DAY TO SECOND";
      case STRING, TIME, UUID, EXTERNAL -> "STRING";
      case BINARY, FIXED -> "BINARY";
      case LIST -> "ARRAY<" + typeOf(inner.get(0), place) + ">";
      case MAP -> "MAP<" + typeOf(inner.get(0), place) + ", " + typeOf(inner.get(1), place) + ">";
      case STRUCT ->
          inner.stream()
              .map(field -> structField(field, place))
              .collect(Collectors.joining(", ", "STRUCT<", ">"));
      case UNION, UNPARSED -> type(place.refuse("Spark has no " + TypeNames.print(type)), place);
    };
  }

  private static String typeOf(Field field, Place parent) {
    return type(field.type(), parent.child(field.name()));
  }

  private static String structField(Field field, Place parent) {
    return name(field.name())
        + ": "
        + typeOf(field, parent)
        + (field.nullable() ? "" : " NOT NULL")
        + comment(" ", field.comment());
  }

  private static String timestamp(Types.TimestampType type) {
    if (type.precision() > 6) {
      return "STRING";
    }
    // What a bare TIMESTAMP means depends on spark.sql.timestampType.
    return type.hasTimeZone() ? "TIMESTAMP_LTZ" : "TIMESTAMP_NTZ";
  }

  private static @Nullable String partitionField(Transform transform) {
    if (transform.references().length != 1 || transform.references()[0].fieldName().length != 1) {
      return null;
    }
    String column = name(transform.references()[0].fieldName()[0]);
    return switch (transform.name()) {
      case "identity" -> column;
      case "bucket", "truncate" ->
          transform.name() + "(" + Partitionings.count(transform) + ", " + column + ")";
      case "year", "month", "day", "hour" -> transform.name() + "s(" + column + ")";
      default -> null;
    };
  }

  private static String comment(String separator, @Nullable String text) {
    return Strings.isNullOrEmpty(text) ? "" : separator + "COMMENT " + string(text);
  }

  // Always quoted, as Spark's reserved words depend on its release and settings.
  private static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  static String string(String text) {
    // Spark fills ${...} from its environment before it parses, even within a string.
    return "'"
        + text.replace("\\", "\\\\")
            .replace("'", "\\'")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("${", "$\\{")
        + "'";
  }
}
