package io.seatunnelgravitino.provider.jdbc.mysql;

import com.google.common.base.Strings;
import com.google.common.io.BaseEncoding;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Publishing;
import io.seatunnelgravitino.provider.jdbc.Snapshots;
import java.util.Optional;

/** MySQL 8 and MariaDB 10.3 and later, both through MySQL's Connector/J. */
public final class MysqlDialect implements Dialect {

  @Override
  public Sessions sessions() {
    return new MysqlSessions(this);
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
  public Metadata metadata() {
    return new MysqlMetadata();
  }

  @Override
  public Lookup lookup() {
    return new MysqlLookup();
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
  public Snapshots snapshots() {
    return new MysqlSnapshots();
  }

  @Override
  public Publishing publishing() {
    return new MysqlPublishing(this);
  }

  @Override
  public Optional<BinaryCopy> binaryCopy() {
    return Optional.empty();
  }
}
