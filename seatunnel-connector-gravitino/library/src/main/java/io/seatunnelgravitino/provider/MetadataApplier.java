package io.seatunnelgravitino.provider;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.gravitino.TableLoad;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.ColumnChange;
import io.seatunnelgravitino.plan.Planner;
import io.seatunnelgravitino.plan.SinkPolicy;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.plan.TargetRules;
import io.seatunnelgravitino.runtime.sink.Publication;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries plans out through Gravitino, and checks each outcome by loading the table again. */
public final class MetadataApplier {
  private static final Logger LOG = LoggerFactory.getLogger(MetadataApplier.class);

  private final Provider provider;
  private final TargetRules rules;
  private final Planner planner;
  private final TableId id;

  public MetadataApplier(Provider provider, TableId id, SinkPolicy policy) {
    this.provider = provider;
    this.rules = provider.rules(policy.typeMapping());
    this.planner = new Planner(rules, policy);
    this.id = id;
  }

  public Planner planner() {
    return planner;
  }

  /** Makes the schema unless it is there, which a user who may not see it cannot be told. */
  public static void ensureSchema(GravitinoClient client, String catalog, String schema) {
    boolean hidden = false;
    try {
      if (client.schemaExists(catalog, schema)) {
        return;
      }
    } catch (ConnectorException e) {
      if (e.code() != ErrorCode.ACCESS_DENIED) {
        throw e;
      }
      hidden = true;
    }
    try {
      client.createSchema(catalog, schema);
    } catch (ConnectorException e) {
      // The loser of a race may get 500 as well as 409.
      boolean harmless =
          e.code() == ErrorCode.ALREADY_EXISTS
              || (hidden
                  ? e.code() == ErrorCode.ACCESS_DENIED
                  : client.schemaExists(catalog, schema));
      if (!harmless) {
        throw e;
      }
    }
  }

  /**
   * Creates the table. Returns false if one is there after a failed request: another job's, or ours
   * from a request whose answer got lost.
   */
  public boolean create(TablePlan plan, Report report) {
    return requestCreation(plan).confirm(report);
  }

  /** The second half of {@link #create}. */
  public interface Creation {
    boolean confirm(Report report);
  }

  /** The first half of {@link #create}. It reaches only Gravitino, and so is thread-safe. */
  public Creation requestCreation(TablePlan plan) {
    try {
      provider.client().createTable(id, rules.request(plan.table()));
    } catch (ConnectorException e) {
      return report -> {
        if (e.code() == ErrorCode.ACCESS_DENIED || !existsAfter(e)) {
          throw e;
        }
        return false;
      };
    }
    TableLoad load = provider.client().load(id, Access.WRITE);
    return report -> {
      TableDefinition stored = provider.describe(load).orElseThrow(this::gone);
      confirm(
          plan.table(), provider.reconcile(id, plan.table(), stored), new TableReport(report, id));
      return true;
    };
  }

  private boolean existsAfter(ConnectorException failure) {
    try {
      return provider.describe(id, Access.WRITE).isPresent();
    } catch (ConnectorException e) {
      throw failure.code() == ErrorCode.ALREADY_EXISTS ? e : failure;
    }
  }

  private void confirm(TableDefinition planned, TableDefinition stored, TableReport report) {
    Map<String, ColumnDefinition> made = new HashMap<>();
    stored.columnList().forEach(column -> made.put(rules.names().identity(column.name()), column));
    List<String> differences = new ArrayList<>();
    for (ColumnDefinition wanted : planned.columnList()) {
      ColumnDefinition column = made.get(rules.names().identity(wanted.name()));
      if (column == null
          || !rules.accepts(column, wanted, wanted)
          || (wanted.nullable() && !column.nullable())) {
        differences.add("asked for " + wanted + " and got " + (column == null ? "none" : column));
        continue;
      }
      if (!Objects.equals(wanted.comment(), column.comment())) {
        report.note(wanted.name(), "the exact comment");
      }
      if (wanted.hasDefault() && !column.hasDefault()) {
        report.note(wanted.name(), "the default " + Defaults.describe(wanted.defaultValue()));
      }
    }
    if (!planned.primaryKey().toString().equalsIgnoreCase(stored.primaryKey().toString())) {
      differences.add(
          "asked for the key " + planned.primaryKey() + " and got " + stored.primaryKey());
    }
    if (!Objects.equals(planned.comment(), stored.comment())) {
      report.note("the exact comment");
    }
    if (!differences.isEmpty()) {
      throw ConnectorException.about(
          id,
          ErrorCode.NOT_AS_PLANNED,
          String.join("; ", differences)
              + ". No row was written. Drop the table, and choose other types with column_types.");
    }
  }

  /** For a writer: {@link #sync} of the table that its rows go into. */
  public static TablePlan syncForWriter(
      Provider provider,
      SinkTable table,
      TableDefinition rows,
      List<ColumnEvent> events,
      List<String> lost) {
    MetadataApplier applier = new MetadataApplier(provider, table.written(), table.policy());
    // A failed attempt takes the target's replacement with it.
    if (table.publication() == Publication.RECREATE
        && !provider.client().load(table.written(), Access.READ).admitsIfAllowed()) {
      provider.describe(table.id(), Access.WRITE);
      Report report = new Report();
      TablePlan plan = applier.planner.create(table.written(), rows, report);
      report.throwIfProblems(ErrorCode.PLAN_REFUSED);
      applier.create(plan, report);
    }
    return applier.sync(
        table.wasJustAdmitted() ? applier.loadAgain() : applier.load(), rows, events, lost);
  }

  /** Loads the table for writing, changes it as far as the rows need, and says how they go in. */
  public TablePlan sync(TableDefinition incoming) {
    return sync(load(), incoming, ImmutableList.of(), ImmutableList.of());
  }

  /** For a target that was just loaded. See {@link Planner#evolve} for the other arguments. */
  public TablePlan sync(
      TableDefinition target,
      TableDefinition incoming,
      List<ColumnEvent> events,
      List<String> lost) {
    TableDefinition existing = target;
    TablePlan plan = plan(incoming, events, lost, existing);
    if (plan.changes().isEmpty()) {
      return plan;
    }
    for (ColumnChange change : plan.changes()) {
      existing = alter(change, existing, plan.table());
    }
    TablePlan settled = plan(incoming, ImmutableList.of(), ImmutableList.of(), existing);
    if (!settled.changes().isEmpty()) {
      throw notApplied(
          settled.changes().get(0),
          "The table was changed meanwhile, or not as it was asked to be.");
    }
    return settled;
  }

  private TablePlan plan(
      TableDefinition incoming,
      List<ColumnEvent> events,
      List<String> lost,
      TableDefinition existing) {
    Report report = new Report();
    TablePlan plan = planner.evolve(id, incoming, events, lost, existing, report);
    report.throwIfProblems(ErrorCode.PLAN_REFUSED);
    return plan;
  }

  private TableDefinition alter(
      ColumnChange change, TableDefinition existing, TableDefinition goal) {
    if (change.isDoneIn(existing)) {
      return existing;
    }
    LOG.info("{}: {}", id, change);
    provider.awaitQuiet(id);
    String failure = "Gravitino accepted the request and the table is as before.";
    try {
      provider
          .client()
          .alterTable(
              id,
              ImmutableList.of(rules.alteration(id, existing, change)),
              () -> change.isDoneIn(loadAgain()));
    } catch (ConnectorException e) {
      if (e.code() == ErrorCode.ACCESS_DENIED || e.code() == ErrorCode.UNREACHABLE) {
        throw e;
      }
      // Another job may have made the same change first.
      failure = e.detail();
    }
    TableDefinition after = loadAgain();
    if (!change.isDoneIn(after)) {
      throw notApplied(change, failure);
    }
    return provider.reconcile(id, goal, after);
  }

  private ConnectorException notApplied(ColumnChange change, String why) {
    return ConnectorException.about(
        id,
        ErrorCode.NOT_AS_PLANNED,
        "could not "
            + change
            + ". "
            + why
            + rules.sqlByHand(id, change).map(sql -> " Run this by hand: " + sql).orElse(""));
  }

  public TableDefinition load() {
    return provider.describe(id, Access.WRITE).orElseThrow(this::gone);
  }

  /** For when the user has just been admitted. With a database, it needs no Gravitino. */
  public TableDefinition loadAgain() {
    return provider.describeAdmitted(id).orElseThrow(this::gone);
  }

  private ConnectorException gone() {
    return new ConnectorException(ErrorCode.NOT_FOUND, "the table " + id + " is gone.");
  }
}
