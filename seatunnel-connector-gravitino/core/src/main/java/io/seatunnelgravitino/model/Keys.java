package io.seatunnelgravitino.model;

import com.google.common.base.Strings;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.indexes.Indexes;
import org.jspecify.annotations.Nullable;

/** Primary and unique keys as lists of column names. */
public final class Keys {
  private Keys() {}

  public static Index of(Index.IndexType type, @Nullable String name, List<String> columns) {
    return Indexes.of(
        type, name, columns.stream().map(column -> new String[] {column}).toArray(String[][]::new));
  }

  public static Index primary(List<String> columns) {
    return of(Index.IndexType.PRIMARY_KEY, null, columns);
  }

  public static boolean isPrimary(Index index) {
    return index.type() == Index.IndexType.PRIMARY_KEY;
  }

  public static boolean isUnique(Index index) {
    return index.type() == Index.IndexType.UNIQUE_KEY;
  }

  /** A part that is no top-level column (an expression, a nested field) is the empty string. */
  public static List<String> columns(Index index) {
    return Arrays.stream(index.fieldNames())
        .map(path -> path.length == 1 ? Strings.nullToEmpty(path[0]) : "")
        .collect(Collectors.toList());
  }

  public static String describe(Index index) {
    return (isPrimary(index) ? "primary key (" : "unique key (")
        + String.join(", ", columns(index))
        + ")";
  }
}
