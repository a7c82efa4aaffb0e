package io.seatunnelgravitino.cli.schema;

/** What a schema may state besides names and types. Not every format can state each. */
public enum Aspect {
  NULLABILITY("NOT NULL"),
  COMMENTS("column comments"),
  TABLE_COMMENT("the table's comment"),
  DEFAULTS("defaults"),
  AUTO_INCREMENT("auto-increment"),
  PRIMARY_KEY("the primary key"),
  UNIQUE_KEYS("unique keys"),
  PARTITIONING("partitioning");

  private final String label;

  Aspect(String label) {
    this.label = label;
  }

  @Override
  public String toString() {
    return label;
  }
}
