package io.seatunnelgravitino.connector.source;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.connector.options.TableLimit;
import io.seatunnelgravitino.connector.options.TableOverrides;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.Hints;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.SourceText;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.gravitino.Prefetch;
import io.seatunnelgravitino.gravitino.TableLoad;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TablePattern;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.expressions.UnparsedExpression;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Resolves a source block into its tables, with everything that is wrong in one report. */
public final class SourceTables {
  private static final Logger LOG = LoggerFactory.getLogger(SourceTables.class);
  private static final int TABLES_PER_PROGRESS_LINE = 100;

  private final Metalake metalake;
  private final Settings settings;
  private final TableOverrides overrides;
  private final Report report = new Report();

  private SourceTables(Metalake metalake, Settings settings) {
    this.metalake = metalake;
    this.settings = settings;
    this.overrides = TableOverrides.ofSource(settings);
  }

  /** At least one table, all of one catalog. */
  public static List<SourceTable> resolve(Metalake metalake, Settings settings) {
    return new SourceTables(metalake, settings).resolve();
  }

  private List<SourceTable> resolve() {
    List<SourceTable> tables = new ArrayList<>();
    List<TableId> ids = new ArrayList<>(ids());
    Map<String, TableId> byEngineName = new HashMap<>();
    AtomicInteger atOnce = new AtomicInteger(1);
    if (!ids.isEmpty()) {
      report.attempt(() -> atOnce.set(metalake.provider(ids.get(0).catalog()).requestsAtOnce()));
    }
    Prefetch.forEach(
        ids,
        atOnce.get(),
        id -> metalake.client().load(id, Access.READ),
        (id, load) -> {
          report.attempt(() -> tables.add(table(id, load)));
          TableId twin = byEngineName.put(engineId(id).schema() + "." + engineId(id).name(), id);
          if (twin != null) {
            report.problem(
                id,
                "SeaTunnel cannot tell it from "
                    + twin
                    + ". Read the two in separate source blocks.");
          }
          if (byEngineName.size() % TABLES_PER_PROGRESS_LINE == 0) {
            LOG.info("Described {} of {} tables", byEngineName.size(), ids.size());
          }
        });
    if (tables.size() == ids.size()) {
      overrides.reportUnused(report);
    }
    report.throwIfProblems(ErrorCode.BAD_OPTION);
    return tables;
  }

  private Set<TableId> ids() {
    if (settings.has(GravitinoOptions.TABLE) == settings.has(GravitinoOptions.TABLES)) {
      throw ConnectorException.badOption(
          "the source needs either table = \"catalog.schema.table\" or tables = [...].");
    }
    List<String> patterns =
        settings.has(GravitinoOptions.TABLE)
            ? ImmutableList.of(settings.required(GravitinoOptions.TABLE))
            : settings.texts(GravitinoOptions.TABLES);
    Set<TableId> ids = new LinkedHashSet<>();
    for (String text : patterns) {
      report.attempt(() -> ids.addAll(expand(new TablePattern(text))));
    }
    for (String text : settings.texts(GravitinoOptions.EXCLUDE)) {
      // Left unsaid, a typing mistake here would copy the very table that was to stay.
      TablePattern pattern = new TablePattern(text);
      if (!pattern.isWild() && ids.stream().noneMatch(pattern::matches)) {
        List<String> known = ids.stream().map(TableId::toString).collect(Collectors.toList());
        report.problem(
            "exclude",
            text + " is none of the job's tables." + Suggestions.didYouMean(text, known));
      }
    }
    settings
        .texts(GravitinoOptions.EXCLUDE)
        .forEach(text -> ids.removeIf(new TablePattern(text)::matches));
    TableLimit.check(ids.size());
    if (ids.isEmpty() && report.problems().isEmpty()) {
      report.problem("tables", "no table is left to read.");
    }
    if (ids.stream().map(TableId::catalog).distinct().count() > 1) {
      throw ConnectorException.badOption(
          "one source block reads one catalog. Give each catalog its own block.");
    }
    return ids;
  }

  private List<TableId> expand(TablePattern pattern) {
    GravitinoClient client = metalake.client();
    List<TableId> ids =
        pattern.expand(client::listCatalogs, client::listSchemas, metalake::listTables);
    if (ids.isEmpty()) {
      throw new ConnectorException(ErrorCode.NOT_FOUND, "no table matches " + pattern + ".");
    }
    return ids;
  }

  /** The engine cuts a table's full name at its dots, and fails on more than three parts. */
  private static TableId engineId(TableId id) {
    boolean fits = (id.schema() + "." + id.name()).matches("[^.]+(\\.[^.]+){1,2}");
    return fits
        ? id
        : new TableId(id.catalog(), id.schema().replace('.', '_'), id.name().replace('.', '_'));
  }

  private SourceTable table(TableId id, Supplier<TableLoad> load) {
    TableIdentifier identifier = TableIdentifier.of(id.catalog(), id.schema(), id.name());
    Settings own = overrides.forTable(identifier);
    // First, so that a missing catalog is reported as such, and not as a missing table.
    metalake.provider(id.catalog());
    TableDefinition stored = metalake.describe(load.get());
    overrides.checkColumns(identifier, stored, report);
    if (own.has(GravitinoOptions.COLUMNS)) {
      stored = select(id, stored, own.texts(GravitinoOptions.COLUMNS));
    }
    Map<String, Type> types = own.columnTypes();
    TableDefinition declared =
        stored.mapColumns(column -> declare(id, column, types.get(column.name())));
    CatalogTable produced =
        GravitinoTableSchemaConvertor.forRows(own.choice(GravitinoOptions.TYPE_MAPPING))
            .convert(id, declared);
    TableId known = engineId(id);
    produced =
        CatalogTable.of(
            TableIdentifier.of(known.catalog(), known.schema(), known.name()), produced);
    if (!own.namesTransport()) {
      produced.getOptions().put(Hints.READ_FROM, id.toString());
    }
    if (own.has(GravitinoOptions.WHERE)) {
      produced.getOptions().put(Hints.FILTERED, "true");
    }
    return new SourceTable(
        id, settings.server(), stored, produced, own.text(GravitinoOptions.WHERE).orElse(null));
  }

  private TableDefinition select(TableId id, TableDefinition table, List<String> columns) {
    List<String> known = new ArrayList<>();
    for (String column : columns) {
      if (table.column(column).isPresent()) {
        known.add(column);
      } else {
        report.problem(id, "columns: " + table.noSuchColumn(column).reason());
      }
    }
    return known.isEmpty() && !columns.isEmpty() ? table : table.select(known);
  }

  private ColumnDefinition declare(TableId id, ColumnDefinition column, @Nullable Type type) {
    if (type == null) {
      return column;
    }
    // Read as text, a column keeps its native type, so that the same kind of database gets it back.
    if (type instanceof Types.StringType
        && SourceText.isPrinted(column.dataType())
        && !settings.namesTransport()) {
      return column
          .withType(type)
          .withDefault(
              TypeKinds.isText(column.dataType()) ? column.defaultValue() : unparsed(column));
    }
    try {
      if (!settings.namesTransport()) {
        Conversions.of(column.dataType(), type);
      }
    } catch (Refusal refusal) {
      report.problem(id, column.name(), "column_types: " + refusal.reason());
    }
    return column.declaredAs(type);
  }

  private static @Nullable Expression unparsed(ColumnDefinition column) {
    return column.hasDefault()
        ? UnparsedExpression.of(Defaults.describe(column.defaultValue()))
        : null;
  }
}
