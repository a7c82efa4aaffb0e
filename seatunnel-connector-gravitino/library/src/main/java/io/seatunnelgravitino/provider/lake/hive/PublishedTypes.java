package io.seatunnelgravitino.provider.lake.hive;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.convert.KnownDatabases;
import io.seatunnelgravitino.model.Capacity;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.SizedName;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/**
 * The four tables of "Auto Table Creation" in Huawei Cloud's DataArts Migration guide: the Hive
 * type for each type of MySQL, Oracle, PostgreSQL and SQL Server. Some rows lose data.
 */
final class PublishedTypes {
  private static final int BYTES_PER_CHARACTER = 3;
  private static final SizedName.Syntax ANY_TYPE = new SizedName.Syntax("[^(]*", "(?s).*");

  /** Each row is a Hive type and the names that get it. A star stands for the source's size. */
  private static final Map<String, Map<String, String>> TABLES =
      ImmutableMap.of(
          KnownDatabases.MYSQL,
          rows(
              "boolean: tinyint(1), bit(1), bit",
              "short: tinyint, tinyint unsigned, smallint",
              "integer: smallint unsigned, mediumint, int, integer",
              "long: mediumint unsigned, int unsigned, integer unsigned, bigint",
              "decimal(38,0): bigint unsigned",
              "decimal*: decimal, decimal unsigned",
              "float: float, float unsigned",
              "double: double, double unsigned",
              "date: date, year",
              "timestamp: datetime, timestamp",
              "char*: char",
              "varchar*: varchar",
              "binary: binary, varbinary, tinyblob, blob, mediumblob, longblob",
              "varchar(765): tinytext"),
          KnownDatabases.ORACLE,
          rows(
              "char*: char, nchar",
              "varchar*: varchar, varchar2",
              "decimal*: number, integer",
              "float: binary_float, float",
              "double: binary_double",
              "timestamp: date, timestamp",
              "binary: blob, long raw, long_raw, raw"),
          KnownDatabases.POSTGRESQL,
          rows(
              "short: int2, smallint, smallserial",
              "integer: int4, integer, serial",
              "long: int8, bigint, bigserial",
              "float: real, float4",
              "double: float8, double precision, money",
              "decimal*: numeric",
              "byte: bit(1)",
              "varchar*: varchar, character varying",
              "char*: bpchar, char, character",
              "binary: bytea",
              "date: date",
              "timestamp: timestamp, timestamptz, timestamp without time zone, timestamp with time zone",
              "boolean: bool, boolean"),
          KnownDatabases.SQLSERVER,
          rows(
              "short: tinyint, smallint",
              "integer: int",
              "long: bigint",
              "decimal*: decimal, numeric",
              "double: float",
              "float: real",
              "decimal(10,4): smallmoney",
              "decimal(19,4): money",
              "byte: bit",
              "date: date",
              "timestamp: datetime, datetime2",
              "char*: char",
              "varchar*: varchar, nchar, nvarchar",
              "binary: timestamp, binary, varbinary"));

  private final Type incoming;
  private final String name;
  private final int size;
  private final int scale;
  private final String row;

  private PublishedTypes(Map<String, String> table, String typeName, Type incoming) {
    this.incoming = incoming;
    String plain =
        typeName.toLowerCase(Locale.ROOT).replaceAll(" (zerofill|character set .*|collate .*)", "");
    Optional<SizedName> sizes = ANY_TYPE.parse(plain);
    size = sizes.map(SizedName::size).orElse(0);
    scale = sizes.map(SizedName::scale).orElse(0);
    name = plain.replaceAll("\\([^)]*\\)", "").trim();
    // Only a single bit has a row of its own.
    row =
        name.equals("bit") && size > 1
            ? "string"
            : table.getOrDefault(plain, table.getOrDefault(name, "string"));
  }

  private static Map<String, String> rows(String... rows) {
    Map<String, String> byName = new HashMap<>();
    for (String row : rows) {
      String[] sides = row.split(": ");
      Arrays.stream(sides[1].split(", ")).forEach(name -> byName.put(name, sides[0]));
    }
    return byName;
  }

  /** The column's row, if it comes from one of the four databases. */
  static Optional<PublishedTypes> of(ColumnDefinition column) {
    Map<String, String> table = column.dialect() == null ? null : TABLES.get(column.dialect());
    String typeName = column.nativeType();
    return table == null || typeName == null
        ? Optional.empty()
        : Optional.of(new PublishedTypes(table, typeName, column.dataType()));
  }

  Type type() {
    switch (row) {
      case "char*":
      case "varchar*":
        return HiveRules.characters((long) size * BYTES_PER_CHARACTER, row.equals("char*"));
      case "decimal*":
        return decimal();
      default:
        return TypeNames.primitive(row);
    }
  }

  private Type decimal() {
    if (size == 0) {
      return incoming instanceof Types.DecimalType ? incoming : Types.StringType.get();
    }
    int precision = Math.min(size, TypeKinds.MAX_DECIMAL_DIGITS);
    return Types.DecimalType.of(precision, Math.max(0, Math.min(scale, precision)));
  }

  /** Whether {@link #type} holds every value of the column. */
  boolean losesNothing() {
    Type type = type();
    if (TypeKinds.isCharacters(type) || name.equals("bit")) {
      return true;
    }
    if (row.equals("decimal*") && size > 0) {
      // By the database's own type: the stock source reads NUMBER(5) as an integer.
      return TypeKinds.decimal(size, scale).equals(type);
    }
    return type instanceof Types.TimestampType
        ? incoming instanceof Types.TimestampType && !TypeKinds.isInstant(incoming)
        : Capacity.holds(type, incoming);
  }

  boolean isYear() {
    return name.equals("year");
  }
}
