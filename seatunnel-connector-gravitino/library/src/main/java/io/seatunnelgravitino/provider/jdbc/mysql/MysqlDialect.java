package io.seatunnelgravitino.provider.jdbc.mysql;

import com.google.common.base.Strings;
import com.google.common.io.BaseEncoding;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;

/** MySQL 8 and MariaDB 10.3 and later, both through MySQL's Connector/J. */
public final class MysqlDialect implements Dialect {

  @Override
  public Connection connect(String url, Properties login) throws SQLException {
    login.setProperty("characterEncoding", "UTF-8");
    login.setProperty("connectTimeout", "10000");
    // Values must cross as text, and stream; the catalog's URL may say otherwise.
    login.setProperty("useServerPrepStmts", "false");
    login.setProperty("useCursorFetch", "false");
    login.setProperty("netTimeoutForStreamingResults", "86400");
    Connection connection =
        Sql.connect(
            "com.mysql.cj.jdbc.Driver",
            "mysql-connector-j-<version>.jar",
            url.replaceFirst("^jdbc:mariadb:", "jdbc:mysql:"),
            login);
    if (Sql.strings(connection, "SELECT @@sql_mode").get(0).contains("NO_BACKSLASH_ESCAPES")) {
      connection.close();
      // The driver settles how it escapes while it connects, so the mode must be off by then.
      login.setProperty("sessionVariables", "sql_mode=''");
      return connect(url, login);
    }
    // Strict, so that no value is cut; but zero dates, and 0 in an auto-increment column, are
    // values.
    Sql.execute(
        connection,
        "SET NAMES utf8mb4, time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'");
    return connection;
  }

  @Override
  public NameRules names() {
    return MysqlRules.NAMES;
  }

  @Override
  public boolean gravitinoLoadsInParallel() {
    return false;
  }

  @Override
  public String quote(String identifier) {
    return "`" + identifier.replace("`", "``") + "`";
  }

  @Override
  public String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  static String literal(byte[] bytes) {
    return "x'" + BaseEncoding.base16().encode(bytes) + "'";
  }

  @Override
  public boolean backslashEscapes() {
    return true;
  }

  @Override
  public boolean hasSpecialLiterals(ColumnDefinition column) {
    return Strings.nullToEmpty(column.nativeType()).matches("(?i)(bit|year).*");
  }

  @Override
  public String useSchema(String schema) {
    return "USE " + quote(schema);
  }

  @Override
  public Metadata metadata() {
    return new MysqlMetadata();
  }

  @Override
  public Reading reading() {
    return new MysqlReading(this);
  }

  @Override
  public Writing writing() {
    return new MysqlWriting(this);
  }

  @Override
  public Optional<BinaryCopy> binaryCopy() {
    return Optional.empty();
  }
}
