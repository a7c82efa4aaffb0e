package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.model.TableId;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A foreign key of the table {@code child}. */
public final class ForeignKey {
  public final String name;
  public final TableId child;
  public final TableId parent;

  /** Each of the child's columns, with the parent's. */
  public final Map<String, String> columns = new LinkedHashMap<>();

  /** Whether deleting a parent deletes or changes its children. */
  public final boolean cascades;

  /** Whether that, or an update of the parent, does. */
  final boolean hasAction;

  private ForeignKey(String catalog, ResultSet row) throws SQLException {
    name = row.getString(1);
    child = new TableId(catalog, row.getString(2), row.getString(3));
    parent = new TableId(catalog, row.getString(4), row.getString(5));
    cascades = row.getString(6).startsWith("1");
    hasAction = row.getString(6).contains("1");
  }

  /**
   * @param sql has a row for each column of a key: the key's name, the schema and name of the child
   *     and of the parent, a digit each for whether a delete and an update cascade, and the column
   *     in the child and in the parent
   */
  public static List<ForeignKey> query(
      Connection connection, String catalog, String sql, Object... parameters) throws SQLException {
    Map<String, ForeignKey> keys = new LinkedHashMap<>();
    Sql.query(
        connection,
        sql,
        row -> {
          ForeignKey key = new ForeignKey(catalog, row);
          keys.computeIfAbsent(key.toString(), same -> key)
              .columns
              .put(row.getString(7), row.getString(8));
          return key;
        },
        parameters);
    return new ArrayList<>(keys.values());
  }

  @Override
  public String toString() {
    return "the foreign key " + name + " of " + child.schema() + "." + child.name();
  }
}
