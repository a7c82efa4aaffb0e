package io.seatunnelgravitino.cli;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "describe",
    description = "Show a table's columns with their Gravitino and SeaTunnel types, and its keys.",
    footer = {
      "  seatunnel-gravitino describe shop_mysql.shop.orders",
      "  seatunnel-gravitino describe 'dwh_pg.staging.`orders.v2`' --json"
    })
final class DescribeCommand extends Subcommand {
  @Parameters(paramLabel = "ID", description = "catalog.schema.table")
  private String operand = "";

  @Mixin private final SchemaLoader loader = new SchemaLoader();

  @Override
  int run(Session session) {
    TableId id = TableId.parse(operand);
    List<String> notes = new ArrayList<>();
    TableDefinition table;
    try {
      table = loader.table(session, id);
    } catch (ConnectorException e) {
      if (!SchemaLoader.isDatabaseOutOfReach(e)) {
        throw e;
      }
      table = SchemaLoader.fromGravitino(session, id);
      notes.add(
          "this is Gravitino's word alone, and a job may see other types, keys and defaults: "
              + e.detail().lines().findFirst().orElse(""));
    }
    table.leftBehind().forEach(part -> notes.add("a copy would lack " + part));
    session.print(Description.of(id.toString(), table, notes));
    return ExitCode.FINE;
  }
}
