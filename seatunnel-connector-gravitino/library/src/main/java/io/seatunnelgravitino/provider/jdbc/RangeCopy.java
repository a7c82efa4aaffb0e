package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.runtime.zeta.BlockOutlet;
import io.seatunnelgravitino.runtime.zeta.RowBlock;
import io.seatunnelgravitino.runtime.zeta.RowOutput;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Reads one range and hands its rows on, in the quickest form that their receiver takes. */
final class RangeCopy {
  private final TableQuery query;
  private final RowDecoder decoder;
  private final Connection connection;
  private final String range;
  private long rows;
  private String form = "";

  RangeCopy(TableQuery query, RowDecoder decoder, Connection connection, String range) {
    this.query = query;
    this.decoder = decoder;
    this.connection = connection;
    this.range = range;
  }

  void inRows(String tableId, RowOutput output) throws SQLException {
    Consumer<SeaTunnelRow> collect =
        row -> {
          row.setTableId(tableId);
          output.accept(row);
        };
    query.read(connection, range, blocks(false, block -> block.forEach(collect)));
    output.finish();
    form = output.makesBlocks() ? "in blocks" : "one by one";
  }

  void unparsed(BlockOutlet outlet, JdbcWriter writer) throws SQLException {
    Optional<List<String>> types =
        query.isWorthBinary(connection, range) ? writer.binaryTypes(decoder) : Optional.empty();
    if (types.isPresent()
        && query.readBinary(connection, range, types.get(), blocks(true, outlet::send))) {
      form = "in binary blocks";
    } else {
      query.read(connection, range, blocks(false, outlet::send));
      form = "in blocks";
    }
    outlet.finish();
  }

  private Consumer<PackedRows> blocks(boolean binary, Consumer<RowBlock> next) {
    return packed -> {
      rows += packed.count();
      next.accept(new SourceRows(decoder, packed, binary));
    };
  }

  long rows() {
    return rows;
  }

  /** How the rows travelled, for the log. */
  String form() {
    return form;
  }
}
