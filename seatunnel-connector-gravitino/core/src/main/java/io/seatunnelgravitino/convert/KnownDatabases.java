package io.seatunnelgravitino.convert;

import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Dialects;
import io.seatunnelgravitino.model.SizedName;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.Arrays;
import java.util.Locale;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * All that the convertor knows of particular databases, as it must work without their providers.
 * Another database needs no entry here: its provider describes its columns, and an external type
 * that is not known is a string.
 */
public final class KnownDatabases {
  public static final String POSTGRESQL = "postgresql";
  public static final String MYSQL = "mysql";
  public static final String ORACLE = "oracle";
  public static final String SQLSERVER = "sqlserver";

  private static final SizedName.Syntax EXTERNAL_TYPE =
      new SizedName.Syntax("[a-z]+", "(?<unsigned> unsigned| zerofill| unsigned zerofill)?");

  private KnownDatabases() {}

  /** The dialect for the catalog name that a stock Jdbc or CDC source gives its tables, if any. */
  public static @Nullable String ofStockCatalog(String catalog) {
    String dialect = Dialects.of(catalog).replaceFirst("^postgres$", POSTGRESQL);
    return Arrays.asList(POSTGRESQL, MYSQL, ORACLE, SQLSERVER).contains(dialect) ? dialect : null;
  }

  /** The real type behind a native name that Gravitino passes on; the same type if not known. */
  static Type resolve(Types.ExternalType type, @Nullable String dialect) {
    String text = type.catalogString().trim().toLowerCase(Locale.ROOT);
    SizedName parsed = EXTERNAL_TYPE.parse(text).filter(SizedName::isPlain).orElse(null);
    if (parsed == null) {
      return type;
    }
    switch (parsed.name()) {
      case "smallserial":
        return Types.ShortType.get();
      case "serial":
        return Types.IntegerType.get();
      case "bigserial":
        return Types.LongType.get();
      case "decimal":
      case "numeric":
        return parsed.size() == 0
            ? TypeKinds.UNBOUNDED_DECIMAL
            : TypeKinds.decimal(parsed.size(), parsed.scale());
      default:
        // Names such as bit and geometry mean text in PostgreSQL, which reports them in lower case.
        boolean postgresql =
            dialect == null
                ? type.catalogString().matches("(bit|geometry).*")
                : dialect.equals(POSTGRESQL);
        Type mysql = mysqlType(parsed.name(), parsed.size(), parsed.part("unsigned") != null);
        return postgresql || mysql == null ? type : mysql;
    }
  }

  /** Gravitino reports PostgreSQL's default {@code md5('x')} as the constant {@code x}. */
  static boolean mayGarbleTextDefaults(@Nullable String dialect) {
    return dialect == null || dialect.equals(POSTGRESQL);
  }

  /** The stock sources give PostgreSQL's times of no stated precision, which is 6, a scale of 0. */
  static boolean hidesPrecision(@Nullable String dialect, @Nullable String nativeType) {
    return POSTGRESQL.equals(dialect)
        && nativeType != null
        && nativeType.matches("time(stamp)?(tz)?");
  }

  /** Whether a native type is a time with a zone, whatever a stock source made of it. */
  static boolean hasZone(@Nullable String dialect, String nativeType) {
    return nativeType.matches(
        MYSQL.equals(dialect) ? "(?i)timestamp.*" : "(?i)time(stamp)?tz.*|time.* with time zone");
  }

  /** Whether the column's database keeps its JSON parsed, and not as the text that it was given. */
  public static boolean isBinaryJson(ColumnDefinition column) {
    return MYSQL.equals(column.dialect()) && "json".equalsIgnoreCase(column.nativeType());
  }

  /** A MySQL number or bytes type; null for any other. The size is that in brackets, or 0. */
  public static @Nullable Type mysqlType(String name, int size, boolean unsigned) {
    switch (name) {
      case "tinyint":
        return unsigned ? Types.ByteType.unsigned() : Types.ByteType.get();
      case "smallint":
        return unsigned ? Types.ShortType.unsigned() : Types.ShortType.get();
      case "year":
        return Types.ShortType.get();
      case "mediumint":
        return Types.IntegerType.get();
      case "int":
        return unsigned ? Types.IntegerType.unsigned() : Types.IntegerType.get();
      case "bigint":
        return unsigned ? Types.LongType.unsigned() : Types.LongType.get();
      case "float":
        return Types.FloatType.get();
      case "double":
        return Types.DoubleType.get();
      case "bit":
        return size == 1 ? Types.BooleanType.get() : bytes((size + 7) / 8);
      case "binary":
        return bytes(size);
      default:
        return isMysqlBlob(name) || isMysqlSpatial(name) || name.equals("varbinary")
            ? bytes(0)
            : null;
    }
  }

  private static Type bytes(int length) {
    return length == 0 ? Types.BinaryType.get() : Types.FixedType.of(length);
  }

  public static boolean isMysqlBlob(String name) {
    return name.matches("(tiny|medium|long)?blob");
  }

  public static boolean isMysqlSpatial(String name) {
    return name.matches("geometry|geom(etry)?collection|(multi)?(point|linestring|polygon)");
  }
}
