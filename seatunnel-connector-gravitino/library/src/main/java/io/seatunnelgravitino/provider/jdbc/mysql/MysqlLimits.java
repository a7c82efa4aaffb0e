package io.seatunnelgravitino.provider.jdbc.mysql;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.convert.KnownDatabases;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.gravitino.rel.indexes.Index;

/** Fits a table into InnoDB's limits on the length of a key and of a row. */
final class MysqlLimits {
  private static final int MAX_KEY_BYTES = 3072;
  private static final int MAX_KEY_COLUMNS = 16;
  private static final int MAX_ROW_BYTES = 65_535;

  /** Half a page, less the record's own header. Values over 255 bytes can move out of the page. */
  private static final int MAX_PAGE_BYTES = 8_000;

  private static final int POINTER_BYTES = 41;

  private final Map<String, ColumnDefinition> columns = new LinkedHashMap<>();
  private final Set<String> inKeys = new HashSet<>();
  private final String exactCollation;
  private final TableReport report;

  MysqlLimits(String exactCollation, TableReport report) {
    this.exactCollation = exactCollation;
    this.report = report;
  }

  TableDefinition fit(TableDefinition table) {
    table.columnList().forEach(column -> columns.put(column.name(), column));
    shortenToFit(table.primaryKey());
    List<Index> keys = new ArrayList<>();
    for (Index index : table.indexList()) {
      List<String> names = Keys.columns(index);
      if (names.size() <= MAX_KEY_COLUMNS
          && names.stream().mapToLong(this::keyBytes).sum() <= MAX_KEY_BYTES) {
        keys.add(index);
        inKeys.addAll(names);
      } else if (Keys.isPrimary(index)) {
        report.problem(
            "the "
                + Keys.describe(index)
                + " is too long for MySQL. Choose another with primary_keys.");
      } else {
        report.note("the " + Keys.describe(index) + ", which is too long for MySQL");
      }
    }
    inKeys.forEach(this::useExactCollation);
    fitRow();
    keepOneAutoIncrement(keys);
    return table.withColumns(new ArrayList<>(columns.values())).withIndexes(keys);
  }

  private MysqlType type(String name) {
    return MysqlType.of(requireNonNull(columns.get(name)));
  }

  private long keyBytes(String name) {
    return type(name).isLarge() ? Integer.MAX_VALUE : type(name).bytes();
  }

  /** Short columns keep their length; the long ones share what is left of the key. */
  private void shortenToFit(List<String> key) {
    List<String> byLength = new ArrayList<>(key);
    byLength.sort(Comparator.comparingLong(this::keyBytes));
    long left = MAX_KEY_BYTES;
    for (int i = 0; i < byLength.size(); i++) {
      String name = byLength.get(i);
      long share = left / (byLength.size() - i);
      if (keyBytes(name) > share) {
        MysqlType type = type(name);
        boolean bytes = TypeKinds.isBytes(type.type());
        long length = bytes ? share : share / 4;
        retype(name, (bytes ? "varbinary(" : "varchar(") + length + ")");
        report.note(
            name,
            "room for more than "
                + length
                + (bytes ? " bytes" : " characters")
                + ", the most that fits MySQL's key; a longer value stops the job");
      }
      left -= keyBytes(name);
    }
  }

  /** Keys such as 'a' and 'A' differ in the source, but are equal in MySQL's usual collations. */
  private void useExactCollation(String name) {
    MysqlType type = type(name);
    if (type.hasCharacters() && type.collation == null) {
      setTypeName(name, type.bare() + " CHARACTER SET utf8mb4 COLLATE " + exactCollation);
    }
  }

  private void fitRow() {
    List<String> movable = new ArrayList<>(columns.keySet());
    movable.removeIf(
        name -> inKeys.contains(name) || !type(name).name.matches("(var)?(char|binary)"));
    movable.sort(Comparator.comparingInt(name -> -type(name).bytes()));
    long rowBytes = columns.keySet().stream().mapToLong(name -> type(name).bytes() + 3).sum();
    long pageBytes = columns.keySet().stream().mapToLong(this::pageBytes).sum();
    for (String name : movable) {
      MysqlType type = type(name);
      if (rowBytes > MAX_ROW_BYTES
          || (pageBytes > MAX_PAGE_BYTES && pageBytes(name) > POINTER_BYTES + 1)) {
        pageBytes -= pageBytes(name) - POINTER_BYTES - 1;
        retype(name, TypeKinds.isBytes(type.type()) ? "blob" : "text");
        rowBytes -= type.bytes() - type(name).bytes();
      }
    }
    if (rowBytes > MAX_ROW_BYTES || pageBytes > MAX_PAGE_BYTES) {
      report.problem(
          "a row of this many columns is too long for MySQL. Choose fewer with columns on the source.");
    }
  }

  private long pageBytes(String name) {
    MysqlType type = type(name);
    return (type.isLarge() || (type.bytes() > 255 && !inKeys.contains(name))
            ? POINTER_BYTES
            : type.bytes())
        + 1;
  }

  private void keepOneAutoIncrement(List<Index> keys) {
    boolean kept = false;
    for (ColumnDefinition column : new ArrayList<>(columns.values())) {
      if (column.autoIncrement()
          && !kept
          && keys.stream().anyMatch(key -> Keys.columns(key).get(0).equals(column.name()))) {
        kept = true;
      } else if (column.autoIncrement()) {
        columns.put(column.name(), column.withAutoIncrement(false));
        report.note(
            column.name(), "auto-increment, which MySQL has for one column that starts a key");
      }
    }
  }

  private void retype(String name, String bare) {
    MysqlType type = type(name);
    String charset =
        type.collation == null
            ? " CHARACTER SET utf8mb4"
            : " CHARACTER SET " + type.charset + " COLLATE " + type.collation;
    setTypeName(name, bare + (TypeKinds.isBytes(type.type()) ? "" : charset));
  }

  private void setTypeName(String name, String typeName) {
    MysqlType type = MysqlType.parse(typeName).get();
    ColumnDefinition column =
        requireNonNull(columns.get(name))
            .withOrigin(KnownDatabases.MYSQL, typeName)
            .withType(type.type());
    if (type.isLarge() && column.hasDefault()) {
      report.note(name, "the default " + Defaults.describe(column.defaultValue()));
      column = column.withDefault(null);
    }
    columns.put(name, column);
  }
}
