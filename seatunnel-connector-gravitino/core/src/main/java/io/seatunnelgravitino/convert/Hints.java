package io.seatunnelgravitino.convert;

/**
 * The keys under which a {@code CatalogTable} and its columns keep, in their options, what
 * SeaTunnel has no field for. The values are strings and booleans, so that any connector can load
 * them.
 */
public final class Hints {
  /** The Gravitino type: a primitive's name, or the REST API's JSON. */
  public static final String TYPE = "gravitino.type";

  public static final String DIALECT = "gravitino.dialect";
  public static final String NATIVE_TYPE = "gravitino.native_type";
  public static final String TYPE_DEFINITION = "gravitino.type_definition";
  public static final String AUTO_INCREMENT = "gravitino.auto_increment";

  /** A default that is not known to be a constant, as SQL. */
  public static final String DEFAULT_EXPRESSION = "gravitino.default_expression";

  /** On the table: what a copy will lack, such as foreign keys, one item to a line. */
  public static final String LEFT_BEHIND = "gravitino.left_behind";

  /** On the table: its partition transforms, one to a line. */
  public static final String PARTITIONING = "gravitino.partitioning";

  /** On the table: the id of the table whose rows these are, if our source reads it itself. */
  public static final String READ_FROM = "gravitino.read_from";

  /** On the table: present if the source reads only the rows that meet a condition. */
  public static final String FILTERED = "gravitino.filtered";

  private Hints() {}
}
