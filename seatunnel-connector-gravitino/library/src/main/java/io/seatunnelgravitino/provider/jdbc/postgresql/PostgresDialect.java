package io.seatunnelgravitino.provider.jdbc.postgresql;

import com.google.common.base.Strings;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;

/** PostgreSQL 12 and later. */
public final class PostgresDialect implements Dialect {

  @Override
  public Connection connect(String url, Properties login) throws SQLException {
    login.setProperty("ApplicationName", "seatunnel-gravitino");
    login.setProperty("tcpKeepAlive", "true");
    Connection connection =
        Sql.connect("org.postgresql.Driver", "postgresql-<version>.jar", url, login);
    Sql.execute(
        connection,
        "SET TimeZone = 'UTC'; SET DateStyle = 'ISO, YMD'; SET IntervalStyle = 'postgres';"
            + " SET extra_float_digits = 3; SET bytea_output = 'hex';"
            + " SET standard_conforming_strings = on; SET array_nulls = on");
    return connection;
  }

  @Override
  public NameRules names() {
    return PostgresRules.NAMES;
  }

  @Override
  public boolean gravitinoLoadsInParallel() {
    return true;
  }

  @Override
  public String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  @Override
  public String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  @Override
  public boolean backslashEscapes() {
    return false;
  }

  @Override
  public boolean hasSpecialLiterals(ColumnDefinition column) {
    return Strings.nullToEmpty(column.nativeType()).matches("(?i)(bit|money).*");
  }

  @Override
  public String useSchema(String schema) {
    return "SET search_path = " + quote(schema) + ", public";
  }

  @Override
  public Metadata metadata() {
    return new PostgresMetadata();
  }

  @Override
  public Reading reading() {
    return new PostgresReading(this);
  }

  @Override
  public Writing writing() {
    return new PostgresWriting(this);
  }

  @Override
  public Optional<BinaryCopy> binaryCopy() {
    return Optional.of(new PostgresBinary(this));
  }
}
