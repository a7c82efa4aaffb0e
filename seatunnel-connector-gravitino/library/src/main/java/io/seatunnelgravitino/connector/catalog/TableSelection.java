package io.seatunnelgravitino.connector.catalog;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.model.TableId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.seatunnel.api.configuration.Option;
import org.apache.seatunnel.api.configuration.Options;
import org.apache.seatunnel.api.table.catalog.Catalog;
import org.apache.seatunnel.api.table.catalog.TablePath;

/** The tables that SeaTunnel's own options for {@code getTables} name. */
final class TableSelection {
  // Declared again because the class that holds them in SeaTunnel moved after 2.3.8.
  private static final Option<List<String>> NAMES =
      Options.key("table-names").listType().noDefaultValue();
  private static final Option<String> DATABASES =
      Options.key("database-pattern").stringType().noDefaultValue();
  private static final Option<String> TABLES =
      Options.key("table-pattern").stringType().noDefaultValue();

  static final List<String> KEYS = ImmutableList.of(NAMES.key(), DATABASES.key(), TABLES.key());

  private TableSelection() {}

  static List<TablePath> of(Catalog catalog, Settings settings) {
    List<TablePath> paths = new ArrayList<>();
    for (String name : settings.texts(NAMES)) {
      TableId id =
          TableId.parse(name.matches("(`.*`|[^.`]+)\\.(`.*`|[^.`]+)") ? "catalog." + name : name);
      paths.add(TablePath.of(id.schema(), id.name()));
    }
    if (!paths.isEmpty() || !(settings.has(TABLES) || settings.has(DATABASES))) {
      return paths;
    }
    Pattern databases = pattern(settings, DATABASES);
    Pattern tables = pattern(settings, TABLES);
    for (String database : catalog.listDatabases()) {
      if (databases.matcher(database).matches()) {
        catalog.listTables(database).stream()
            .filter(table -> tables.matcher(database + "." + table).matches())
            .forEach(table -> paths.add(TablePath.of(database, table)));
      }
    }
    return paths;
  }

  private static Pattern pattern(Settings settings, Option<String> option) {
    try {
      return Pattern.compile(settings.text(option).orElse(".*"));
    } catch (PatternSyntaxException e) {
      throw ConnectorException.badOption(
          option.key() + " is no regular expression: " + e.getDescription() + ".");
    }
  }
}
