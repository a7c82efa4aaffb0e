package io.seatunnelgravitino.cli.schema;

import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.convert.value.ValueText;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** The parts of a table as people read them. */
public final class Shown {
  private Shown() {}

  /** The default in one spelling for each value, so that two can be compared; null for none. */
  public static @Nullable String defaultOf(ColumnDefinition column) {
    if (!column.hasDefault() || column.autoIncrement()) {
      return null;
    }
    Type type = column.dataType();
    String text = Defaults.literalText(column.defaultValue()).orElse(null);
    if (text != null && (TypeKinds.isNumber(type) || type instanceof Types.BooleanType)) {
      try {
        return ValueText.of(type).apply(TextParser.of(type).apply(text));
      } catch (Refusal notOfItsType) {
        return text;
      }
    }
    return Defaults.isNow(column.defaultValue())
        ? "current_timestamp"
        : Defaults.describe(column.defaultValue());
  }

  public static List<List<String>> uniqueKeys(TableDefinition table) {
    return table.indexList().stream().filter(Keys::isUnique).map(Keys::columns).toList();
  }

  public static List<String> partitioning(TableDefinition table) {
    return Arrays.stream(table.partitioning()).map(Partitionings::print).toList();
  }

  /** A native type without the character set that MySQL repeats for every text column. */
  public static @Nullable String brief(@Nullable String type) {
    return type == null ? null : type.replaceFirst(" CHARACTER SET \\w+( COLLATE \\w+)?$", "");
  }

  /** A line for each key, and one for the partitioning. */
  public static List<String> shape(
      List<String> primaryKey, List<List<String>> uniqueKeys, List<String> partitioning) {
    List<String> lines = new ArrayList<>();
    if (!primaryKey.isEmpty()) {
      lines.add("Primary key: " + String.join(", ", primaryKey));
    }
    uniqueKeys.forEach(key -> lines.add("Unique key: " + String.join(", ", key)));
    if (!partitioning.isEmpty()) {
      lines.add("Partitioned by: " + String.join(", ", partitioning));
    }
    return lines;
  }

  /** The names in brackets; null for none. */
  public static @Nullable String names(Collection<String> names) {
    return names.isEmpty() ? null : "(" + String.join(", ", names) + ")";
  }
}
