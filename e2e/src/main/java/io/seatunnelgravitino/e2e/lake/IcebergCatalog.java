package io.seatunnelgravitino.e2e.lake;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Postgresql;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Lazy;
import io.seatunnelgravitino.e2e.support.Names;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.jdbc.JdbcCatalog;

/**
 * The catalog {@code iceberg}: a JDBC catalog in a PostgreSQL database, with files on local disk.
 */
public final class IcebergCatalog {
  public static final String NAME = "iceberg";

  private static final Lazy<JdbcCatalog> SHARED = new Lazy<>(IcebergCatalog::register);

  private IcebergCatalog() {}

  /** Iceberg's own view of the catalog, which is registered with Gravitino on first use. */
  public static JdbcCatalog get() {
    return SHARED.get();
  }

  private static JdbcCatalog register() {
    Postgresql database = AtExit.close(((Postgresql) Suite.postgresql().database()).newDatabase());
    Map<String, String> properties = new HashMap<>(database.catalogProperties());
    properties.remove("jdbc-database");
    properties.put("uri", properties.remove("jdbc-url"));
    properties.put("catalog-backend", "jdbc");
    properties.put("catalog-backend-name", Names.unique("lake"));
    properties.put("warehouse", "file://" + Build.newDirectory("iceberg"));
    JdbcCatalog catalog = AtExit.close(open(properties));
    Suite.gravitino().createCatalog(NAME, "relational", "lakehouse-iceberg", properties);
    return catalog;
  }

  /** Opens the catalog that a Gravitino catalog's properties describe. */
  public static JdbcCatalog open(Map<String, String> gravitino) {
    Map<String, String> properties = new HashMap<>(gravitino);
    properties.put("jdbc.user", properties.remove("jdbc-user"));
    properties.put("jdbc.password", properties.remove("jdbc-password"));
    properties.put("jdbc.schema-version", "V1");
    JdbcCatalog catalog = new JdbcCatalog();
    catalog.setConf(new Configuration());
    catalog.initialize(gravitino.get("catalog-backend-name"), properties);
    return catalog;
  }
}
