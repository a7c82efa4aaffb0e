package io.seatunnelgravitino.runtime.sink;

import com.google.common.base.Strings;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.Hints;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.runtime.StockTimeZones;
import io.seatunnelgravitino.runtime.zeta.Upstream;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.Column;
import org.jspecify.annotations.Nullable;

/**
 * The zoned timestamps of the stock Jdbc source, which it delivers as clock readings in the JVM's
 * zone. Zeta runs a reader and its writer in one JVM, so the writer can take them back to instants.
 */
final class StockInstants {
  /** The catalog name that the stock source gives a query's rows. */
  private static final String QUERY = "jdbc_catalog";

  private static final Pattern ZONED =
      Pattern.compile("(?i)timestamptz.*|timestamp.* with (local )?time zone|datetimeoffset.*");

  private final SinkTable table;
  private final int[] fields;

  StockInstants(SinkTable table) {
    this.table = table;
    // In a stream, a table's rows may be those of change capture, which has a zone option of its
    // own.
    boolean mayBeJdbc = !table.isStreaming() || QUERY.equals(table.incoming().getCatalogName());
    List<Column> columns = table.incoming().getTableSchema().getColumns();
    fields =
        IntStream.range(0, columns.size())
            .filter(field -> mayBeJdbc && isZoned(columns.get(field)))
            .toArray();
  }

  private boolean isZoned(Column column) {
    return mayBecomeInstant(column) && hasZonedSourceType(column);
  }

  /** A job that makes the column a zoneless timestamp has asked for the readings as they come. */
  private boolean mayBecomeInstant(Column column) {
    Type declared = table.policy().columnType(column.getName());
    return column.getDataType().getTypeClass() == LocalDateTime.class
        && (column.getOptions() == null || !column.getOptions().containsKey(Hints.TYPE))
        && (!(declared instanceof Types.TimestampType) || TypeKinds.isInstant(declared));
  }

  private static boolean hasZonedSourceType(Column column) {
    return ZONED.matcher(Strings.nullToEmpty(column.getSourceType())).matches();
  }

  private String name(int field) {
    return table.incoming().getTableSchema().getColumns().get(field).getName();
  }

  /** The incoming table, with these columns as the instants that they stand for. */
  TableDefinition definition() {
    Set<String> names = Arrays.stream(fields).mapToObj(this::name).collect(Collectors.toSet());
    return GravitinoTableSchemaConvertor.toGravitino(table.incoming(), names);
  }

  boolean isEmpty() {
    return fields.length == 0;
  }

  /** Refuses readings that cannot be taken back to their instants. */
  void check(Upstream upstream) {
    boolean jdbc = upstream.sourceName().filter("Jdbc"::equalsIgnoreCase).isPresent();
    if (!jdbc && !isEmpty() && upstream.sourceName().isPresent()) {
      throw refusal(
          name(fields[0]),
          "the "
              + upstream.sourceName().get()
              + " source delivers clock readings, and does not say in which zone.");
    }
    if (jdbc && !StockTimeZones.isJvmInUtc()) {
      for (Column column : table.incoming().getTableSchema().getColumns()) {
        // A transform that makes a column anew drops its source type.
        if (mayBecomeInstant(column) && column.getSourceType() == null) {
          upstream.sourceTables().ifPresent(read -> refuseIfFromInstant(column.getName(), read));
        }
      }
    }
  }

  private void refuseIfFromInstant(String name, List<CatalogTable> read) {
    List<Column> all =
        read.stream()
            .flatMap(one -> one.getTableSchema().getColumns().stream())
            .collect(Collectors.toList());
    List<Column> named =
        all.stream().filter(column -> column.getName().equals(name)).collect(Collectors.toList());
    if ((named.isEmpty() ? all : named).stream().anyMatch(StockInstants::hasZonedSourceType)) {
      throw refusal(
          name,
          "a transform may have made it of an instant, which the stock source delivers as a clock reading in "
              + ZoneId.systemDefault()
              + ". Run SeaTunnel with -Duser.timezone=UTC.");
    }
  }

  /** A copy of a row's fields, with UTC readings in these columns. */
  @Nullable Object[] toUtc(@Nullable Object[] row) {
    @Nullable Object[] converted = row.clone();
    for (int field : fields) {
      LocalDateTime reading = (LocalDateTime) row[field];
      if (reading != null) {
        if (ZoneId.systemDefault().getRules().getValidOffsets(reading).size() > 1) {
          throw refusal(
              name(field),
              "the stock source delivers "
                  + reading
                  + ", which occurs twice in "
                  + ZoneId.systemDefault()
                  + ". Run SeaTunnel with -Duser.timezone=UTC.");
        }
        // By java.sql's rules, which the source used: before 1900 they differ from java.time's.
        int offset = TimeZone.getDefault().getOffset(Timestamp.valueOf(reading).getTime());
        converted[field] = reading.minus(offset, ChronoUnit.MILLIS);
      }
    }
    return converted;
  }

  private ConnectorException refusal(String column, String why) {
    return ConnectorException.aboutColumn(
        table.id(),
        column,
        ErrorCode.BAD_VALUE,
        why
            + " The Gravitino source reads instants exactly. To keep the"
            + " readings and lose their zone, set column_types { \""
            + column
            + "\" = timestamp } on the sink.");
  }
}
