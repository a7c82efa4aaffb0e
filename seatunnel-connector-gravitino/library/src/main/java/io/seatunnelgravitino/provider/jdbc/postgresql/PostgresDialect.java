package io.seatunnelgravitino.provider.jdbc.postgresql;

import com.google.common.base.Strings;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Publishing;
import io.seatunnelgravitino.provider.jdbc.Snapshots;
import java.util.Optional;

/** PostgreSQL 12 and later. */
public final class PostgresDialect implements Dialect {

  @Override
  public Sessions sessions() {
    return new PostgresSessions(this);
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
  public Metadata metadata() {
    return new PostgresMetadata();
  }

  @Override
  public Lookup lookup() {
    return new PostgresLookup();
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
  public Snapshots snapshots() {
    return new PostgresSnapshots(this);
  }

  @Override
  public Publishing publishing() {
    return new PostgresPublishing(this);
  }

  @Override
  public Optional<BinaryCopy> binaryCopy() {
    return Optional.of(new PostgresBinary(this));
  }
}
