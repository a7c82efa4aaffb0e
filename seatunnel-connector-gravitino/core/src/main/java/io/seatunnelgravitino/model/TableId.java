package io.seatunnelgravitino.model;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names a table, topic or fileset within a metalake. */
public final class TableId implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String catalog;
  private final String schema;
  private final String name;

  public TableId(String catalog, String schema, String name) {
    this.catalog = catalog;
    this.schema = schema;
    this.name = name;
  }

  public static TableId parse(String text) {
    IdParts parts = new IdParts(text);
    return new TableId(parts.get(0), parts.get(1), parts.get(2));
  }

  public String catalog() {
    return catalog;
  }

  public String schema() {
    return schema;
  }

  public String name() {
    return name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof TableId)) {
      return false;
    }
    TableId that = (TableId) other;
    return catalog.equals(that.catalog) && schema.equals(that.schema) && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return Objects.hash(catalog, schema, name);
  }

  /** The form that {@link #parse} reads. */
  @Override
  public String toString() {
    return IdParts.quoteIfNeeded(catalog)
        + "."
        + IdParts.quoteIfNeeded(schema)
        + "."
        + IdParts.quoteIfNeeded(name);
  }
}
