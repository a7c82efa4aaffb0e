package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.RowKind;

/** The table in which one target's rows wait to be published. */
public final class Stage {
  /**
   * Which writer a row came by. With its position, that is the row's place in the source's order.
   */
  public static final String RANK = "seatunnel_rank";

  public static final String POSITION = "seatunnel_position";

  /** SeaTunnel's number for the kind of row. */
  public static final String KIND = "seatunnel_kind";

  /** The columns that follow the target's own. Each is a bigint. */
  public static final List<String> OWN_COLUMNS = ImmutableList.of(RANK, POSITION, KIND);

  final TableId id;

  /** Whether it ends with the transaction that publishes it. */
  final boolean temporary;

  private final Dialect dialect;
  private final TablePlan plan;

  Stage(Dialect dialect, TablePlan plan, TableId id, boolean temporary) {
    this.dialect = dialect;
    this.plan = plan;
    this.id = id;
    this.temporary = temporary;
  }

  void append(Connection connection, RowBatch batch, long rank, long firstPosition)
      throws SQLException {
    boolean binary = batch.encoded().isBinary();
    List<ColumnDefinition> columns = new ArrayList<>(batch.encoded().columns());
    int fields = columns.size();
    OWN_COLUMNS.forEach(name -> columns.add(new ColumnDefinition(name, Types.LongType.get())));
    PackedRows numbered = new PackedRows(columns.size());
    byte[] rankField = field(rank, binary);
    byte[] insertField = field(RowKind.INSERT.toByteValue(), binary);
    int index = 0;
    for (PackedRows.Cursor row = batch.rows().cursor(); row.next(); index++) {
      numbered.startRow();
      row.copyFields(fields, numbered);
      numbered.addField(rankField);
      numbered.addField(field(firstPosition + index, binary));
      numbered.addField(
          batch.hasOnlyInserts() ? insertField : field(batch.kind(index).toByteValue(), binary));
    }
    dialect
        .writing()
        .append(connection, dialect.quote(id), new EncodedRows(columns, numbered, binary));
  }

  private static byte[] field(long value, boolean binary) {
    return binary ? Longs.toByteArray(value) : Long.toString(value).getBytes(UTF_8);
  }

  /**
   * Moves all the target's rows here, with rank 0 and positions from the given one. Returns how
   * many.
   */
  long takeRowsOfTarget(Connection connection, String target, long firstPosition)
      throws SQLException {
    String columns =
        dialect.quoteAll(Lists.transform(plan.mappings(), mapping -> mapping.target().name()));
    long copied =
        Sql.update(
            connection,
            String.format(
                Locale.ROOT,
                "INSERT INTO %s (%s, %s) SELECT %2$s, 0, %d + ROW_NUMBER() OVER (), 0 FROM %s",
                dialect.quote(id),
                columns,
                String.join(", ", OWN_COLUMNS),
                firstPosition - 1,
                target));
    return Math.max(copied, Sql.update(connection, "DELETE FROM " + target));
  }

  /** Deletes the rows of failed attempts. Throws if any that count are missing. */
  void keepOnly(Connection connection, Segments segments) throws SQLException {
    Sql.update(
        connection, "DELETE FROM " + dialect.quote(id) + " WHERE NOT " + segments.condition());
    long found =
        Long.parseLong(Sql.strings(connection, "SELECT count(*) FROM " + dialect.quote(id)).get(0));
    if (found != segments.rows()) {
      throw lost(found + " of the " + segments.rows() + " rows that the job staged are left");
    }
  }

  /** Throws unless the stage is there, and would give the target its values unchanged. */
  boolean checkColumns(Connection connection) throws SQLException {
    TableDefinition staged =
        dialect
            .metadata()
            .describe(connection, id)
            .orElseThrow(() -> lost("the rows that the job staged are gone"));
    TableDefinition target =
        dialect
            .metadata()
            .describe(connection, plan.id())
            .orElseThrow(() -> lost("the table is gone"));
    for (ColumnMapping mapping : plan.mappings()) {
      String name = mapping.target().name();
      if (!staged
          .column(name)
          .map(ColumnDefinition::typeLabel)
          .equals(target.column(name).map(ColumnDefinition::typeLabel))) {
        throw lost("the column " + name + " has changed since the job staged rows for it");
      }
    }
    return true;
  }

  private ConnectorException lost(String what) {
    return ConnectorException.about(
        plan.id(), ErrorCode.CANNOT_RESTORE, what + ". Run the job afresh.");
  }

  /** The values of one key that several rows have. */
  Optional<List<String>> repeatedKey(Connection connection) throws SQLException {
    String sql =
        String.format(
            "SELECT %s FROM %s GROUP BY %1$s HAVING count(*) > 1 LIMIT 1",
            dialect.quoteAll(plan.key()), dialect.quote(id));
    return Sql.query(
            connection,
            sql,
            row -> {
              List<String> values = new ArrayList<>();
              while (values.size() < plan.key().size()) {
                values.add(row.getString(values.size() + 1));
              }
              return values;
            })
        .stream()
        .findFirst();
  }

  /** A subquery that stands for the stage of a table that got no row. */
  static String withoutRows(String target) {
    return "(SELECT any_row.*, 0 AS " + KIND + " FROM " + target + " any_row WHERE FALSE)";
  }

  /** A subquery with only the last row of each key. */
  String lastOfEachKey() {
    return String.format(
        "(SELECT * FROM (SELECT every.*, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s DESC, %s DESC) AS seatunnel_age FROM %s every) aged WHERE seatunnel_age = 1)",
        dialect.quoteAll(plan.key()), RANK, POSITION, dialect.quote(id));
  }

  /** The staged updates that give a row another key, in their order. */
  KeyChanges keyChanges(Connection connection) throws SQLException {
    KeyChanges changes = new KeyChanges(dialect, plan);
    List<ColumnDefinition> key =
        Lists.transform(plan.key(), name -> plan.table().column(name).get());
    String sql =
        String.format(
            Locale.ROOT,
            "SELECT %s, %s FROM %s WHERE %2$s <> %d ORDER BY %s, %s",
            dialect.quoteAll(plan.key()),
            KIND,
            dialect.quote(id),
            RowKind.INSERT.toByteValue(),
            RANK,
            POSITION);
    dialect
        .reading()
        .query(
            connection,
            sql,
            key.size() + 1,
            rows -> {
              for (PackedRows.Cursor row = rows.cursor(); row.next(); ) {
                List<String> constants = new ArrayList<>();
                for (ColumnDefinition column : key) {
                  constants.add(
                      dialect.reading().literal(row.bytes(constants.size()), column.dataType()));
                }
                changes.add(RowKind.fromByteValue(Byte.parseByte(row.text(key.size()))), constants);
              }
            });
    return changes;
  }
}
