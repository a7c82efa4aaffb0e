package io.seatunnelgravitino.runtime.delegate;

import java.io.Serializable;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;

/** One table as a stock connector reads or writes it. */
public final class StockTable implements Serializable {
  private static final long serialVersionUID = 1L;

  final String connector;
  final CatalogTable table;
  final StockOptions options;
  final RowMapper mapper;
  final RowMapper.@Nullable PerReader perReader;

  /**
   * @param connector the name that a job would use, such as {@code Iceberg}
   * @param table the shape of the rows that leave the mapper: what a source declares to the engine,
   *     or what a stock sink is told that it receives
   */
  public StockTable(String connector, CatalogTable table, StockOptions options, RowMapper mapper) {
    this(connector, table, options, mapper, null);
  }

  /** A source's table whose rows go through a mapping with state. */
  public static StockTable decoded(
      String connector, CatalogTable table, StockOptions options, RowMapper.PerReader mapping) {
    return new StockTable(connector, table, options, RowMapper.UNCHANGED, mapping);
  }

  private StockTable(
      String connector,
      CatalogTable table,
      StockOptions options,
      RowMapper mapper,
      RowMapper.@Nullable PerReader perReader) {
    this.perReader = perReader;
    this.connector = connector;
    this.table = table;
    this.options = options;
    this.mapper = mapper;
  }

  /** The id by which the engine routes this table's rows. */
  String id() {
    return table.getTableId().toTablePath().toString();
  }
}
