package io.seatunnelgravitino.connector.sink;

import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.TableLoad;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.provider.Provider;
import io.seatunnelgravitino.runtime.sink.OwnTables;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.seatunnel.api.sink.DataSaveMode;
import org.apache.seatunnel.api.sink.SchemaSaveMode;

/** What the save modes do to one target before rows move: first decided, then carried out. */
public final class TableSetup {
  private final Provider provider;
  private final SinkTable table;
  private final Settings settings;
  private final MetadataApplier applier;
  private final DataSaveMode dataMode;
  private final boolean drops;
  private final TablePlan plan;
  private boolean created;

  /**
   * @param load empty for a table that is known to be missing
   */
  TableSetup(
      Provider provider,
      SinkTable table,
      Settings settings,
      Optional<TableLoad> load,
      Predicate<TableId> isAlsoRead,
      Report report) {
    this.provider = provider;
    this.table = table;
    this.settings = settings;
    TableId id = table.id();
    applier = new MetadataApplier(provider, id, table.policy());
    dataMode = settings.choice(GravitinoOptions.DATA_SAVE_MODE);
    SchemaSaveMode schemaMode = settings.choice(GravitinoOptions.SCHEMA_SAVE_MODE);
    boolean mayCreate = mayCreate(settings);

    Optional<TableDefinition> existing = load.flatMap(answer -> existing(answer, mayCreate));
    drops = existing.isPresent() && schemaMode == SchemaSaveMode.RECREATE_SCHEMA;
    if (!existing.isPresent() && !mayCreate) {
      throw new ConnectorException(
          ErrorCode.NOT_FOUND,
          "there is no table "
              + id
              + ", and schema_save_mode = "
              + schemaMode
              + " does not create it.");
    }
    plan =
        existing.isPresent() && !drops
            ? applier.planner().evolve(id, table.definition(), existing.get(), report)
            : applier.planner().create(id, table.definition(), report);
    if (drops && publishesAtEnd()) {
      try {
        provider.checkReplacement(existing.get(), plan.table());
      } catch (Refusal refusal) {
        report.problem(id, refusal.reason());
      }
    }
    boolean rowsAreElsewhere =
        settings.has(GravitinoOptions.TOPIC) || settings.has(GravitinoOptions.FILESET);
    if (rowsAreElsewhere
        && (dataMode != DataSaveMode.APPEND_DATA || schemaMode == SchemaSaveMode.RECREATE_SCHEMA)) {
      report.problem(
          id,
          "the table only gives the schema here, so its rows are not the job's to drop or check. Leave the save modes out.");
    } else if ((drops || empties())
        && (isAlsoRead.test(id) || provider.relatives(id).stream().anyMatch(isAlsoRead))) {
      report.problem(
          id,
          "the job reads this table, or one that shares its rows, and its save mode would destroy the rows. Choose another target.");
    } else if (!provider.supports(dataMode)) {
      report.problem(
          id,
          "data_save_mode = "
              + dataMode
              + " is not possible in "
              + provider.catalog()
              + ". Use APPEND_DATA, or schema_save_mode = RECREATE_SCHEMA.");
    } else if (drops || (empties() && !publishesAtEnd())) {
      List<String> dependents = provider.dependents(id, drops);
      if (!dependents.isEmpty()) {
        report.problem(
            id,
            "the table cannot be "
                + (drops ? "dropped" : "emptied")
                + " while "
                + String.join(", ", dependents)
                + " depends on it. Remove that foreign key, view, partition or inheritance, or leave the save mode out and let rows be updated by key.");
      }
    } else if (!plan.creates()) {
      checkEmpty(report);
      checkSecondCopy(report);
    }
  }

  static boolean mayCreate(Settings settings) {
    SchemaSaveMode mode = settings.choice(GravitinoOptions.SCHEMA_SAVE_MODE);
    return mode == SchemaSaveMode.RECREATE_SCHEMA
        || mode == SchemaSaveMode.CREATE_SCHEMA_WHEN_NOT_EXIST;
  }

  /** With authorization on, a missing table can answer 403 to a user who may well create it. */
  private Optional<TableDefinition> existing(TableLoad load, boolean mayCreate) {
    try {
      return provider.describe(load);
    } catch (ConnectorException e) {
      if (e.code() != ErrorCode.ACCESS_DENIED || !mayCreate) {
        throw e;
      }
      // If the user may read it, it is there, if only since a moment ago. A refusal then is final.
      return provider.client().load(table.id(), Access.READ).admitsIfAllowed()
          ? provider.describe(table.id(), Access.WRITE)
          : Optional.empty();
    }
  }

  private void checkEmpty(Report report) {
    if (dataMode == DataSaveMode.ERROR_WHEN_DATA_EXISTS && provider.hasRows(table.id())) {
      report.problem(table.id(), table.hasRowsError().findings().get(0).text());
    }
  }

  /** Without a key, nothing tells the rows of a second copy from those of the first. */
  private void checkSecondCopy(Report report) {
    if (publishesAtEnd()
        && table.copiesWholeTable()
        && plan.key().isEmpty()
        && provider.rules(table.policy().typeMapping()).hasKeys()
        && !settings.has(GravitinoOptions.DATA_SAVE_MODE)
        && !table.policy().namesKey()
        && provider.hasRows(table.id())) {
      report.problem(
          table.id(),
          "the table has rows and no key to match them by, so a second copy would double them."
              + " Set data_save_mode = DROP_DATA to replace them, or APPEND_DATA to add to them.");
    }
  }

  /**
   * Whether the rows, and the save modes that remove rows, take effect only when the job has
   * succeeded.
   */
  boolean publishesAtEnd() {
    return !table.isStreaming() && !settings.namesTransport() && provider.publishesAtEnd();
  }

  public SinkTable table() {
    return table;
  }

  public TablePlan plan() {
    return plan;
  }

  /** Whether a table that exists is dropped. */
  public boolean drops() {
    return drops;
  }

  /** Whether a table that stays loses its rows. */
  public boolean empties() {
    return dataMode == DataSaveMode.DROP_DATA && !plan.creates();
  }

  /** Whether the table is created, and none is dropped for it. */
  boolean isNew() {
    return plan.creates() && !drops;
  }

  /** The schema must exist. Thread-safe. */
  MetadataApplier.Creation requestCreation() {
    return applier.requestCreation(plan);
  }

  void confirm(MetadataApplier.Creation creation, Report report) {

    created = creation.confirm(report);
    if (created && !drops) {
      table.markNew();
    }
  }

  /** The old table may be dropped natively, so Gravitino's consent is had now. */
  private void createReplacement(Report report) {
    TableId id = table.id();
    MetadataApplier replacement = new MetadataApplier(provider, table.written(), table.policy());
    try {
      replacement.create(
          replacement.planner().create(table.written(), table.definition(), new Report()), report);
    } catch (ConnectorException e) {
      throw e.code() == ErrorCode.ACCESS_DENIED
          ? e.withHint(" RECREATE_SCHEMA needs that, and the ownership of " + id + ".")
          : e;
    }
    try {
      provider.client().checkMayDrop(id, table.written(), OwnTables.OLD.of(table));
    } catch (ConnectorException e) {
      provider.drop(table.written());
      throw e;
    }
  }

  /** All but the creation of a new table, which comes first. */
  void apply(Report report) {

    TableId id = table.id();
    if (drops && publishesAtEnd()) {
      createReplacement(report);
      created = true;
    } else if (drops) {
      provider.drop(id);
      confirm(requestCreation(), report);
    }
    if (!created && (plan.creates() || !plan.changes().isEmpty())) {
      applier.sync(table.definition());
    }
    if (!created && plan.creates()) {
      // Another job made the table a moment ago, and may be writing to it.
      checkEmpty(report);
      report.throwIfProblems(ErrorCode.PLAN_REFUSED);
    }
    if (empties() && !publishesAtEnd()) {
      provider.truncate(id);
    } else if (dataMode == DataSaveMode.CUSTOM_PROCESSING) {
      provider.execute(
          publishesAtEnd() ? table.written() : id, settings.required(GravitinoOptions.CUSTOM_SQL));
    }
    table.markAdmitted();
  }
}
