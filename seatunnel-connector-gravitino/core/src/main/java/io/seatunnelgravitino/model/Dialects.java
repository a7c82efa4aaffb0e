package io.seatunnelgravitino.model;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The names of the systems that a column can come from. Any other is its own name in lower case.
 */
public final class Dialects {
  public static final String POSTGRESQL = "postgresql";
  public static final String MYSQL = "mysql";
  public static final String ORACLE = "oracle";
  public static final String SQLSERVER = "sqlserver";

  private Dialects() {}

  /**
   * From a Gravitino provider, or from the catalog name that a stock connector gives its tables.
   */
  public static String of(String providerOrCatalog) {
    String name = providerOrCatalog.toLowerCase(Locale.ROOT).replaceFirst("^(jdbc|lakehouse)-", "");
    return name.equals("postgres") ? POSTGRESQL : name;
  }

  public static boolean isDatabase(@Nullable String dialect) {
    return Arrays.asList(POSTGRESQL, MYSQL, ORACLE, SQLSERVER).contains(dialect);
  }
}
