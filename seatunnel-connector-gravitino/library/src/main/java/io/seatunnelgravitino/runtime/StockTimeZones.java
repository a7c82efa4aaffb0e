package io.seatunnelgravitino.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeRewriter;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;

/**
 * Instants on their way to a stock sink. They travel as UTC clock readings, which some stock sinks
 * take to be in the JVM's zone, and so would store another instant.
 */
public final class StockTimeZones {
  /** As the source of SeaTunnel 2.3.8 shows. The file sinks do it too, when they write Parquet. */
  private static final Pattern USE_JVM_ZONE =
      Pattern.compile("(?i)Jdbc|Clickhouse|Cassandra|Kudu|Maxcompute|MongoDB|TDengine");

  private StockTimeZones() {}

  public static boolean isJvmInUtc() {
    return ZoneId.systemDefault().normalized().equals(ZoneOffset.UTC);
  }

  public static boolean usesJvmZone(String sink) {
    return USE_JVM_ZONE.matcher(sink).matches();
  }

  /**
   * For a sink that uses the JVM's zone: refuses each column with instants, unless that zone is
   * UTC.
   */
  public static void refuseInstants(String sink, TableId table, List<ColumnDefinition> columns) {
    Report report = new Report();
    for (ColumnDefinition column : columns) {
      if (!isJvmInUtc() && hasInstants(column.dataType())) {
        report.problem(
            table,
            column.name(),
            "the stock "
                + sink
                + " sink would shift its instants by the JVM's zone, "
                + ZoneId.systemDefault()
                + ". Run SeaTunnel with -Duser.timezone=UTC, leave the column out with columns on the source, or let the Gravitino sink write the rows itself.");
      }
    }
    report.throwIfProblems(ErrorCode.UNSUPPORTED);
  }

  /**
   * The same for a source's tables, unless transforms have left no instant in those that enter the
   * sink. A timestamp there may be one, unless it has the name of a zoneless one of the source.
   */
  public static void refuseInstants(
      String sink, List<SourceTable> read, List<CatalogTable> entering) {
    Map<Boolean, Set<String>> names =
        read.stream()
            .flatMap(table -> table.definition().columnList().stream())
            .collect(
                Collectors.partitioningBy(
                    column -> hasInstants(column.dataType()),
                    Collectors.mapping(ColumnDefinition::name, Collectors.toSet())));
    Set<String> zoneless =
        Sets.difference(requireNonNull(names.get(false)), requireNonNull(names.get(true)));
    if (entering.stream()
        .flatMap(table -> table.getTableSchema().getColumns().stream())
        .anyMatch(
            column ->
                hasTimestamps(column.getDataType()) && !zoneless.contains(column.getName()))) {
      read.forEach(table -> refuseInstants(sink, table.id(), table.definition().columnList()));
    }
  }

  /** A nested type prints those of its members. */
  private static boolean hasTimestamps(SeaTunnelDataType<?> type) {
    return type.toString().contains("TIMESTAMP");
  }

  private static boolean hasInstants(Type type) {
    return !TypeRewriter.mapLeaves(
            type, leaf -> TypeKinds.isInstant(leaf) ? Types.NullType.get() : leaf)
        .equals(type);
  }
}
