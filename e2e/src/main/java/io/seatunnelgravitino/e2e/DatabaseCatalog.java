package io.seatunnelgravitino.e2e;

import io.seatunnelgravitino.e2e.database.Database;
import io.seatunnelgravitino.e2e.support.Names;
import java.util.HashMap;
import java.util.Map;

/** A database, and the name that it has as a catalog in the suite's metalake. */
public record DatabaseCatalog(String name, Database database) {
  /** Registers a database with the suite's Gravitino. */
  public static DatabaseCatalog register(String name, Database database) {
    Suite.gravitino()
        .createCatalog(name, "relational", database.provider(), database.catalogProperties());
    return new DatabaseCatalog(name, database);
  }

  /** The same database as one more catalog, with these properties on top of its own. */
  public DatabaseCatalog with(Map<String, String> changed) {
    Map<String, String> properties = new HashMap<>(database.catalogProperties());
    properties.putAll(changed);
    String other = Names.unique(name);
    Suite.gravitino().createCatalog(other, "relational", database.provider(), properties);
    return new DatabaseCatalog(other, database);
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
