package io.seatunnelgravitino.provider;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.gravitino.TableLoad;
import io.seatunnelgravitino.model.Dialects;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.plan.TargetRules;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.OwnTables;
import io.seatunnelgravitino.runtime.sink.Publication;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.SplitSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.seatunnel.api.sink.DataSaveMode;

/**
 * One Gravitino catalog and the system behind it. Each provider has one subclass, chosen once; this
 * class is what Gravitino alone can do. Not thread-safe.
 */
public abstract class Provider implements AutoCloseable {
  /** For a catalog that copes with several {@link #requestsAtOnce}. */
  protected static final int SEVERAL_REQUESTS = 8;

  protected final GravitinoClient client;
  protected final CatalogInfo catalog;

  protected Provider(GravitinoClient client, CatalogInfo catalog) {
    this.client = client;
    this.catalog = catalog;
  }

  public final GravitinoClient client() {
    return client;
  }

  public final CatalogInfo catalog() {
    return catalog;
  }

  public abstract TargetRules rules(TypeMapping mapping);

  /** The part of the rules that is known without reaching the system. */
  public NameRules names() {
    return rules(TypeMapping.LOSSLESS).names();
  }

  /**
   * How to read these tables, all of this catalog. It checks that they can be read, so that a job
   * stops before its sink has changed anything.
   *
   * @param oneMoment whether a database is to be read in one snapshot
   */
  public abstract SplitSource source(
      List<SourceTable> tables, FlatOptions options, boolean oneMoment);

  /**
   * How to write the table. It is called before the table exists.
   *
   * @param recreates whether a table that exists is going to be dropped
   */
  public abstract Destination destination(SinkTable table, FlatOptions options, boolean recreates);

  /** Sets the job's {@code options} for the calls that look for rows, or remove them. */
  public void configure(FlatOptions options) {}

  /**
   * How many requests about tables Gravitino can safely have from one job. Loading a MySQL or Doris
   * table, 1.3.0 holds one pooled connection while it waits for another, so ten loads at once stall
   * the whole catalog.
   */
  public int requestsAtOnce() {
    return 1;
  }

  /** The tables that {@code *} stands for in a schema. */
  public List<String> listTables(String schema) {
    List<String> tables = new ArrayList<>(client.listTables(catalog.name(), schema));
    tables.removeIf(name -> OwnTables.jobOf(name).isPresent());
    return tables;
  }

  /** Those of the tables that are known to be missing without a load of each. */
  public Set<TableId> surelyMissing(List<TableId> ids) {
    return ImmutableSet.of();
  }

  /** The table as it truly is, once Gravitino has let the user at it; empty if it is missing. */
  public final Optional<TableDefinition> describe(TableId id, Access access) {
    return describe(client.load(id, access));
  }

  /** The same, from a load that was made ahead. */
  public Optional<TableDefinition> describe(TableLoad load) {
    return asGravitinoSeesIt(load);
  }

  /** As {@link #describe}, for a table that Gravitino has just let the user write. */
  public Optional<TableDefinition> describeAdmitted(TableId id) {
    return describe(id, Access.WRITE);
  }

  /** The table as Gravitino alone tells it. */
  public final Optional<TableDefinition> asGravitinoSeesIt(TableLoad load) {
    String dialect = Dialects.of(catalog.provider());
    return load.table().map(table -> table.mapColumns(column -> column.withOrigin(dialect, null)));
  }

  /**
   * Called after a create or an alter, with the table as it was planned and as it came out. Puts
   * right what Gravitino is known to get wrong, and returns the table as it then is.
   */
  public TableDefinition reconcile(TableId id, TableDefinition planned, TableDefinition stored) {
    return stored;
  }

  /** Whether the table's rows can be counted and emptied, and whether SQL can be run on it. */
  public boolean supports(DataSaveMode mode) {
    return mode == DataSaveMode.APPEND_DATA;
  }

  /** Whether a batch job's rows, and so its save modes, take effect only when it has succeeded. */
  public boolean publishesAtEnd() {
    return false;
  }

  /** Reports what would keep a batch job from publishing these tables, which exist. */
  public void checkPublishing(Map<SinkTable, TablePlan> targets, Report report) {}

  /**
   * Throws {@link Refusal} if the planned table cannot be filled beside the one that it replaces.
   */
  public void checkReplacement(TableDefinition old, TableDefinition planned) {}

  /** Removes the {@link OwnTables} that jobs which no longer run have left beside these targets. */
  public void removeLeftovers(List<SinkTable> targets) {
    List<SinkTable> recreated = new ArrayList<>(targets);
    recreated.removeIf(table -> table.publication() != Publication.RECREATE);
    OwnTables.leftBeside(recreated, schema -> client.listTables(catalog.name(), schema))
        .forEach(this::drop);
  }

  /** Returns when an ALTER of the table would not have others queue behind it. */
  public void awaitQuiet(TableId id) {}

  /** The other objects that keep the table from being emptied, or dropped. */
  public List<String> dependents(TableId id, boolean dropping) {
    return ImmutableList.of();
  }

  /** The other tables that show some of this one's rows, or whose rows it shows. */
  public List<TableId> relatives(TableId id) {
    return ImmutableList.of();
  }

  /** The caller has described the table for reading. */
  public boolean hasRows(TableId id) {
    throw unsupported("look for rows in", id);
  }

  /** The caller has described the table for writing. */
  public void truncate(TableId id) {
    throw unsupported("empty", id);
  }

  /** The caller has described the table for writing. {@code ${table_name}} stands for it. */
  public void execute(TableId id, String sql) {
    throw unsupported("run SQL on", id);
  }

  /** Drops the table with its rows. Returns whether there was one. */
  public boolean drop(TableId id) {
    return client.dropTable(id);
  }

  private ConnectorException unsupported(String action, TableId id) {
    return new ConnectorException(
        ErrorCode.UNSUPPORTED, "there is no way to " + action + " " + id + " in " + catalog + ".");
  }

  /** Closes what the provider opened itself, which the client is not. */
  @Override
  public void close() {}
}
