package io.seatunnelgravitino.provider.jdbc;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.provider.CatalogProperties;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;

/** The database behind a catalog, reached as Gravitino's own connection pool reaches it. */
final class CatalogDatabase {
  private final CatalogInfo catalog;
  private final Dialect.Sessions sessions;

  /** They are fetched once, and stay in memory. */
  private final Supplier<Map<String, String>> propertiesWithSecrets;

  /** Sets a new connection up. */
  interface Preparation {
    void of(Connection connection) throws SQLException;
  }

  CatalogDatabase(
      CatalogInfo catalog,
      Supplier<Map<String, String>> propertiesWithSecrets,
      Dialect.Sessions sessions) {
    this.catalog = catalog;
    this.propertiesWithSecrets = Suppliers.memoize(propertiesWithSecrets::get);
    this.sessions = sessions;
  }

  /** A new connection, the caller's to close. */
  Connection connect(Preparation preparation) throws SQLException {
    Connection connection = open();
    try {
      for (String sql :
          Splitter.on(';')
              .trimResults()
              .omitEmptyStrings()
              .split(poolSetting("connectionInitSqls"))) {
        Sql.execute(connection, sql);
      }
      preparation.of(connection);
      return connection;
    } catch (SQLException | RuntimeException e) {
      Sql.abort(connection);
      throw e;
    }
  }

  private Connection open() {
    String url = catalog.requiredProperty("jdbc-url");
    try {
      return sessions.connect(url, driverProperties());
    } catch (SQLException e) {
      // Drivers repeat the URL, which may hold a password; so does their exception, hence no cause.
      String said = String.valueOf(e.getMessage()).replace(url, "(its jdbc-url)");
      throw new ConnectorException(
          ErrorCode.DATABASE_ERROR, "cannot connect to the database of " + catalog + ": " + said);
    }
  }

  /**
   * Gravitino's pool, Commons DBCP, takes them as a properties file with semicolons for line ends.
   */
  private Properties driverProperties() {
    Properties found = new Properties();
    try {
      found.load(new StringReader(poolSetting("connectionProperties").replace(';', '\n')));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    found.putAll(
        CatalogProperties.renamed(
            propertiesWithSecrets.get(),
            ImmutableMap.of("jdbc-user", "user", "jdbc-password", "password")));
    return found;
  }

  private String poolSetting(String name) {
    return CatalogProperties.bypassed(propertiesWithSecrets.get()).getOrDefault(name, "");
  }
}
