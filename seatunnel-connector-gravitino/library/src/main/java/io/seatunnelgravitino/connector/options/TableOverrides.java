package io.seatunnelgravitino.connector.options;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.seatunnel.api.configuration.Option;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;

/** Gives each table of a block its settings, and finds the names in them that fit no table. */
public final class TableOverrides {
  private final Settings common;
  private final Map<String, Map<String, Object>> overrides = new LinkedHashMap<>();
  private final Set<String> usedOverrides = new HashSet<>();
  private final Set<String> tableNames = new LinkedHashSet<>();
  private final Set<String> columnNames = new LinkedHashSet<>();

  private TableOverrides(Settings common, List<Option<?>> perTable) {
    this.common = common;
    common
        .block(GravitinoOptions.TABLE_OVERRIDES)
        .forEach(
            (table, block) -> {
              Map<String, Object> values = Settings.asBlock(table, block);
              new Settings(values).only(perTable, "table_overrides." + table);
              overrides.put(table, values);
            });
  }

  public static TableOverrides ofSource(Settings settings) {
    return new TableOverrides(settings, GravitinoOptions.PER_SOURCE_TABLE);
  }

  public static TableOverrides ofSink(Settings settings) {
    return new TableOverrides(settings, GravitinoOptions.PER_SINK_TABLE);
  }

  /** An override's key is the table's name, with as many of its outer names as it takes. */
  private List<String> keysFor(TableIdentifier table) {
    List<String> keys = Lists.newArrayList(table.getTableName());
    for (String outer :
        Arrays.asList(table.getSchemaName(), table.getDatabaseName(), table.getCatalogName())) {
      if (outer != null) {
        keys.add(outer + "." + Iterables.getLast(keys));
      }
    }
    keys.retainAll(overrides.keySet());
    return keys;
  }

  public Settings forTable(TableIdentifier table) {
    Settings settings = common;
    tableNames.add(table.getTableName());
    for (String key : keysFor(table)) {
      usedOverrides.add(key);
      settings = settings.with(requireNonNull(overrides.get(key)));
    }
    return settings;
  }

  /** Notes a table's columns, and reports those that its own override names but it lacks. */
  public void checkColumns(TableIdentifier table, TableDefinition definition, Report report) {
    columnNames.addAll(definition.columnNames());
    for (String key : keysFor(table)) {
      for (String column :
          new Settings(requireNonNull(overrides.get(key))).columnTypes().keySet()) {
        if (!definition.column(column).isPresent()) {
          report.problem("table_overrides." + key, definition.noSuchColumn(column).reason());
        }
      }
    }
  }

  /** After all tables: a name that fitted none is a typing mistake. */
  public void reportUnused(Report report) {
    for (String key : overrides.keySet()) {
      if (!usedOverrides.contains(key)) {
        report.problem(
            "table_overrides",
            "the job has no table " + key + "." + Suggestions.didYouMean(key, tableNames));
      }
    }
    for (String column : common.columnTypes().keySet()) {
      if (!columnNames.isEmpty() && !columnNames.contains(column)) {
        report.problem(
            "column_types",
            "no table has a column " + column + "." + Suggestions.didYouMean(column, columnNames));
      }
    }
  }
}
