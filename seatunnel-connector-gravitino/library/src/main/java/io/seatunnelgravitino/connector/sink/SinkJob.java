package io.seatunnelgravitino.connector.sink;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.connector.options.TableLimit;
import io.seatunnelgravitino.connector.options.TableOverrides;
import io.seatunnelgravitino.error.Async;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.Prefetch;
import io.seatunnelgravitino.gravitino.TableLoad;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.NamePolicy;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.provider.Provider;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.Journal;
import io.seatunnelgravitino.runtime.sink.Publication;
import io.seatunnelgravitino.runtime.sink.SinkBlock;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.TargetNames;
import io.seatunnelgravitino.transport.TransportSinks;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.sink.DataSaveMode;
import org.apache.seatunnel.api.sink.SchemaSaveMode;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All tables of one sink block. The engine makes a sink for each and runs their save modes one by
 * one; sharing this lets the first of them plan them all before anything is changed.
 */
public final class SinkJob implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(SinkJob.class);
  private static final int TABLES_PER_PROGRESS_LINE = 50;

  private final Settings settings;
  private final ArrayList<SinkTable> tables = new ArrayList<>();

  private final JobTables wholeJob;
  private final SinkBlock block;
  private boolean prepared;
  private transient @Nullable RuntimeException failure;
  private transient @Nullable Map<String, CatalogInfo> catalogs;

  /** For a dry run. */
  public SinkJob(Settings settings, boolean streaming) {
    this(settings, 0, streaming, ImmutableList.of());
  }

  SinkJob(Settings settings, long jobId, boolean streaming, Collection<SinkJob> otherBlocks) {
    this.block =
        new SinkBlock(
            jobId,
            streaming,
            otherBlocks.stream().map(other -> other.block).collect(Collectors.toList()));
    this.wholeJob =
        otherBlocks.stream().findAny().map(other -> other.wholeJob).orElseGet(JobTables::new);
    this.settings = settings.only(GravitinoOptions.OF_SINK, "sink Gravitino");
    boolean custom =
        settings.choice(GravitinoOptions.DATA_SAVE_MODE) == DataSaveMode.CUSTOM_PROCESSING;
    if (custom != settings.has(GravitinoOptions.CUSTOM_SQL)) {
      throw ConnectorException.badOption(
          "custom_sql and data_save_mode = CUSTOM_PROCESSING go together.");
    }
  }

  /** A connection that does not load the catalog again for each table. */
  Metalake connect() {
    catalogs = catalogs == null ? new HashMap<>() : catalogs;
    return new Metalake(settings.server(), catalogs);
  }

  /** Adds an incoming table, and names its target. */
  public SinkTable add(Metalake metalake, CatalogTable incoming) {
    TableLimit.check(tables.size() + 1);
    Settings own = TableOverrides.ofSink(settings).forTable(incoming.getTableId());
    String template = own.required(GravitinoOptions.TABLE);
    TableId id = TargetNames.fill(template, incoming.getTableId());
    if (!tables.isEmpty() && !tables.get(0).id().catalog().equals(id.catalog())) {
      throw ConnectorException.badOption(
          "one sink block writes one catalog. Give each catalog its own block.");
    }
    if (own.choice(GravitinoOptions.NAMES) == NamePolicy.NORMALIZE) {
      NameRules names = metalake.provider(id.catalog()).names();
      // A schema that the job spells out is the user's own choice.
      boolean typedSchema = TableId.parse(template).schema().equals(id.schema());
      id =
          new TableId(
              id.catalog(),
              typedSchema ? id.schema() : names.normalize(id.schema()),
              names.normalize(id.name()));
    }
    SinkTable table =
        new SinkTable(id, template, settings.server(), own.sinkPolicy(), incoming, block);
    if (!block.isStreaming() && !settings.namesTransport()) {
      table.setPublication(publication());
    }
    tables.add(table);
    wholeJob.add(settings, table);
    return table;
  }

  private Publication publication() {
    if (settings.choice(GravitinoOptions.SCHEMA_SAVE_MODE) == SchemaSaveMode.RECREATE_SCHEMA) {
      return Publication.RECREATE;
    }
    DataSaveMode mode = settings.choice(GravitinoOptions.DATA_SAVE_MODE);
    return mode == DataSaveMode.DROP_DATA
        ? Publication.REPLACE
        : mode == DataSaveMode.ERROR_WHEN_DATA_EXISTS ? Publication.FILL : Publication.ADD;
  }

  /** Where the table's rows go. Building it checks the block's options, and writes nothing. */
  public Destination destination(Metalake metalake, SinkTable table, JobContext job) {
    Provider provider = metalake.provider(table.id().catalog());
    if (settings.namesTransport()) {
      return TransportSinks.of(metalake.client(), settings.transport(), table, job);
    }
    settings.refuse(
        "the rows go into the tables of " + provider.catalog(), GravitinoOptions.FORMAT);
    boolean recreates =
        settings.choice(GravitinoOptions.SCHEMA_SAVE_MODE) == SchemaSaveMode.RECREATE_SCHEMA;
    return provider.destination(table, settings.options(), recreates);
  }

  /**
   * What the job would do to each target. Nothing is changed; problems and notes go to the report.
   */
  public List<TableSetup> plan(Metalake metalake, Report report) {
    List<TableSetup> setups = new ArrayList<>();
    if (tables.isEmpty()) {
      return setups;
    }
    Provider provider = metalake.provider(tables.get(0).id().catalog());
    provider.configure(settings.options());
    TableOverrides overrides = TableOverrides.ofSink(settings);
    // Of tables that share a target, the first sets it up.
    Function<SinkTable, String> target = table -> provider.names().identity(table.id().toString());
    Map<String, SinkTable> firstOfTarget = new HashMap<>();
    tables.forEach(table -> firstOfTarget.putIfAbsent(target.apply(table), table));

    // The load of a missing table costs Gravitino most, and a create asks for the right anyway.
    Set<TableId> missing =
        tables.size() > 1 && TableSetup.mayCreate(settings)
            ? provider.surelyMissing(Lists.transform(tables, SinkTable::id))
            : ImmutableSet.of();
    Prefetch.<SinkTable, Optional<TableLoad>>forEach(
        tables,
        provider.requestsAtOnce(),
        table ->
            missing.contains(table.id()) || firstOfTarget.get(target.apply(table)) != table
                ? Optional.empty()
                : Optional.of(metalake.client().load(table.id(), Access.WRITE)),
        (table, load) -> {
          Settings own = overrides.forTable(table.incoming().getTableId());
          SinkTable first = requireNonNull(firstOfTarget.get(target.apply(table)));
          report.attempt(
              () -> {
                overrides.checkColumns(table.incoming().getTableId(), table.definition(), report);
                if (first != table) {
                  checkSharing(first, table, overrides, report);
                } else {
                  TableSetup setup =
                      new TableSetup(provider, table, own, load.get(), wholeJob::reads, report);
                  checkOtherBlocks(setup, report);
                  setups.add(setup);
                  progress("Planned", setups.size());
                }
              });
        });
    Map<SinkTable, TablePlan> existing = new LinkedHashMap<>();
    setups.stream()
        .filter(setup -> setup.publishesAtEnd() && !setup.plan().creates())
        .forEach(setup -> existing.put(setup.table(), setup.plan()));
    provider.checkPublishing(existing, report);
    overrides.reportUnused(report);
    return setups;
  }

  /** Another block has writers of its own, which could replace this one's rows unnoticed. */
  private void checkOtherBlocks(TableSetup setup, Report report) {
    List<String> key = setup.plan().key();
    if (setup.table().publication().removesRows() && wholeJob.hasSeveralBlocksFor(setup.table())) {
      report.problem(
          setup.plan().id(),
          "two sink blocks write this table, and the save mode of one would remove the other's rows. Give one block both inputs.");
    } else if (!key.isEmpty()
        && wholeJob.hasSeveralBlocksFor(setup.table())
        && !setup.table().policy().namesKey()) {
      report.problem(
          setup.plan().id(),
          "two sink blocks write this table, and rows of one would replace those of the other that have the same key."
              + " Give each its own target or, if that is meant, set primary_keys = "
              + key
              + " in both.");
    }
  }

  private static void checkSharing(
      SinkTable first, SinkTable second, TableOverrides overrides, Report report) {
    boolean onPurpose =
        first.id().equals(second.id())
            && Stream.of(first, second)
                .allMatch(
                    table ->
                        TargetNames.isLiteral(
                            overrides
                                .forTable(table.incoming().getTableId())
                                .required(GravitinoOptions.TABLE)));
    if (!onPurpose
        || !first
            .definition()
            .columnList()
            .toString()
            .equals(second.definition().columnList().toString())) {
      report.problem(
          first.id(),
          "both "
              + first.incoming().getTablePath()
              + " and "
              + second.incoming().getTablePath()
              + " would land here"
              + (onPurpose
                  ? ", and their columns differ. Put ${table_name} in table, or give"
                  : ". Give")
              + " one its own target with table_overrides { \""
              + second.incoming().getTablePath()
              + "\" { table = ... } }.");
    }
  }

  private void progress(String done, int count) {
    if (count > 0 && count % TABLES_PER_PROGRESS_LINE == 0) {
      LOG.info("{} {} of {} tables", done, count, tables.size());
    }
  }

  /**
   * Plans all tables, and only if all of them pass, prepares them. An engine that goes on after a
   * table has failed gets the same failure for every other, as a second try could empty a table
   * that the engine has already left out of the job.
   */
  synchronized void prepare() {
    if (failure != null) {
      throw failure;
    }
    if (prepared) {
      return;
    }
    try (Metalake metalake = new Metalake(tables.get(0).server())) {
      Report report = new Report();
      // While Gravitino answers, as the cluster's map takes a moment to come about.
      CompletableFuture<Journal> journal =
          Async.start("gravitino-journal", () -> Journal.begin(block));
      List<TableSetup> setups = plan(metalake, report);
      report.throwIfProblems(ErrorCode.PLAN_REFUSED);
      if (setups.get(0).publishesAtEnd()) {
        metalake
            .provider(tables.get(0).id().catalog())
            .removeLeftovers(
                setups.stream()
                    .filter(setup -> !setup.isNew())
                    .map(TableSetup::table)
                    .collect(Collectors.toList()));
      }
      apply(metalake, setups, report);
      Async.of(journal);
      Set<TableId> created =
          tables.stream().filter(SinkTable::isNew).map(SinkTable::id).collect(Collectors.toSet());
      tables.stream().filter(table -> created.contains(table.id())).forEach(SinkTable::markNew);
      report.logNotes(LOG);
      prepared = true;
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  /** Carries out what {@link #plan} returned, unless its report has a problem. */
  public void apply(Metalake metalake, List<TableSetup> setups, Report report) {
    report.throwIfProblems(ErrorCode.PLAN_REFUSED);
    Set<String> schemas = new HashSet<>();
    for (TableSetup setup : setups) {
      TableId id = setup.plan().id();
      if (setup.plan().creates() && schemas.add(id.schema())) {
        MetadataApplier.ensureSchema(metalake.client(), id.catalog(), id.schema());
      }
    }
    // Should a create fail, the others are still confirmed, and no table has been emptied.
    AtomicInteger done = new AtomicInteger();
    List<TableSetup> fresh = setups.stream().filter(TableSetup::isNew).collect(Collectors.toList());
    Prefetch.forEach(
        fresh,
        fresh.isEmpty()
            ? 1
            : metalake.provider(fresh.get(0).plan().id().catalog()).requestsAtOnce(),
        TableSetup::requestCreation,
        (setup, creation) -> {
          report.attempt(() -> setup.confirm(creation.get(), report));
          progress("Created", done.incrementAndGet());
        });
    report.throwIfProblems(ErrorCode.NOT_AS_PLANNED);
    done.set(0);
    for (TableSetup setup : setups) {
      setup.apply(report);
      progress("Prepared", done.incrementAndGet());
    }
  }
}
