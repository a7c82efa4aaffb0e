package io.seatunnelgravitino.e2e;

import io.seatunnelgravitino.e2e.database.Database;

/** A database, and the name that it has as a catalog in the suite's metalake. */
public record DatabaseCatalog(String name, Database database) {
  /** Registers a database with the suite's Gravitino. */
  public static DatabaseCatalog register(String name, Database database) {
    Suite.gravitino()
        .createCatalog(name, "relational", database.provider(), database.catalogProperties());
    return new DatabaseCatalog(name, database);
  }

  /** An empty schema that no other test uses. */
  public Schema newSchema() {
    Schema schema = missingSchema();
    database.createSchema(schema.name());
    return schema;
  }

  /** A schema that does not exist yet, for a job to create. */
  public Schema missingSchema() {
    return new Schema(this, database.newSchemaName());
  }

  @Override
  public String toString() {
    return name;
  }
}
