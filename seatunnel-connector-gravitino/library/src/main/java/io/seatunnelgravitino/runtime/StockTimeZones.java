package io.seatunnelgravitino.runtime;

import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeRewriter;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/**
 * Instants on their way to a stock sink. They travel as UTC clock readings, which some stock sinks
 * take to be in the JVM's zone, and so would store another instant.
 */
public final class StockTimeZones {
  /** As the source of SeaTunnel 2.3.8 shows. The file sinks do it too, when they write Parquet. */
  private static final Pattern USE_JVM_ZONE =
      Pattern.compile("(?i)Jdbc|Clickhouse|Cassandra|Kudu|Maxcompute|MongoDB|TDengine");

  private StockTimeZones() {}

  public static boolean usesJvmZone(String sink) {
    return USE_JVM_ZONE.matcher(sink).matches();
  }

  /**
   * For a sink that uses the JVM's zone: refuses each column with instants, unless that zone is
   * UTC.
   */
  public static void refuseInstants(String sink, TableId table, List<ColumnDefinition> columns) {
    ZoneId zone = ZoneId.systemDefault();
    Report report = new Report();
    for (ColumnDefinition column : columns) {
      if (!zone.normalized().equals(ZoneOffset.UTC) && hasInstants(column.dataType())) {
        report.problem(
            table,
            column.name(),
            "the stock "
                + sink
                + " sink would shift its instants by the JVM's zone, "
                + zone
                + ". Run SeaTunnel with -Duser.timezone=UTC, or let the Gravitino sink write the rows itself.");
      }
    }
    report.throwIfProblems(ErrorCode.UNSUPPORTED);
  }

  private static boolean hasInstants(Type type) {
    return !TypeRewriter.mapLeaves(
            type, leaf -> TypeKinds.isInstant(leaf) ? Types.NullType.get() : leaf)
        .equals(type);
  }
}
