package io.seatunnelgravitino.cli;

import io.seatunnelgravitino.cli.output.Result;
import io.seatunnelgravitino.cli.output.TextTable;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TablePattern;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "list",
    description = "List the catalogs, the schemas of a catalog or the tables of a schema.",
    footer = {
      "  seatunnel-gravitino list",
      "  seatunnel-gravitino list shop_mysql",
      "  seatunnel-gravitino list 'shop_mysql.*.order*'"
    })
final class ListCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "catalog, catalog.schema, or an id in which * is wild.")
  private @Nullable String id;

  record Catalog(String name, String type, String provider) {}

  record Catalogs(List<Catalog> catalogs) implements Result {
    @Override
    public List<String> lines() {
      TextTable table = new TextTable("CATALOG", "TYPE", "PROVIDER");
      catalogs.forEach(catalog -> table.row(catalog.name(), catalog.type(), catalog.provider()));
      return table.lines();
    }
  }

  record Schemas(List<String> schemas) implements Result {
    @Override
    public List<String> lines() {
      return schemas;
    }
  }

  record Tables(List<String> tables) implements Result {
    @Override
    public List<String> lines() {
      return tables;
    }
  }

  @Override
  int run(Session session) {
    GravitinoClient client = session.metalake().client();
    session.output().progress().now("Listing");
    if (id == null) {
      session.print(new Catalogs(catalogs(client)));
      return ExitCode.FINE;
    }
    String bare = id.replaceAll("`[^`]*`", "name");
    int parts = bare.split("\\.", -1).length;
    String pattern = id + ".*".repeat(Math.max(0, 3 - parts));
    if (parts == 1 && !bare.contains("*")) {
      String catalog = client.loadCatalog(TableId.parse(pattern).catalog()).name();
      session.print(
          new Schemas(
              client.listSchemas(catalog).stream()
                  .sorted()
                  .map(
                      schema ->
                          new TableId(catalog, schema, "t").toString().replaceFirst("\\.t$", ""))
                  .toList()));
    } else {
      session.print(new Tables(tables(session, new TablePattern(pattern))));
    }
    return ExitCode.FINE;
  }

  private static List<Catalog> catalogs(GravitinoClient client) {
    return client.listCatalogs().stream()
        .sorted()
        .map(client::loadCatalog)
        .map(catalog -> new Catalog(catalog.name(), catalog.type(), catalog.provider()))
        .toList();
  }

  private static List<String> tables(Session session, TablePattern pattern) {
    GravitinoClient client = session.metalake().client();
    List<TableId> ids =
        pattern.expand(
            () ->
                client.listCatalogs().stream()
                    .filter(c -> client.loadCatalog(c).holdsTables())
                    .toList(),
            client::listSchemas,
            (catalog, schema) -> {
              session.output().progress().now("Listing " + catalog + "." + schema);
              return client.listTables(catalog, schema);
            });
    // An id with no star is expanded without a look at the server.
    if (!pattern.isWild() && !client.load(ids.get(0), Access.READ).admits()) {
      throw new ConnectorException(ErrorCode.NOT_FOUND, "there is no table " + pattern + ".");
    }
    return ids.stream().map(TableId::toString).toList();
  }
}
