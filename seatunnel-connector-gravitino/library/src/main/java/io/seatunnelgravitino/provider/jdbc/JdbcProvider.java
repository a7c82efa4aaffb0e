package io.seatunnelgravitino.provider.jdbc;

import com.google.common.base.Strings;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.gravitino.TableLoad;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.Provider;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.OwnTables;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.SplitSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.TableChange;
import org.apache.seatunnel.api.sink.DataSaveMode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A database's catalog. Gravitino guards and makes its tables; we reach them ourselves. */
public final class JdbcProvider extends Provider {

  private static final Logger LOG = LoggerFactory.getLogger(JdbcProvider.class);

  final Dialect dialect;

  private final CatalogDatabase database;
  final Session describing;
  final Session reading;
  private final Session writing;
  private @Nullable JdbcRules rules;

  public JdbcProvider(GravitinoClient client, CatalogInfo catalog, Dialect dialect) {
    super(client, catalog);
    this.dialect = dialect;
    this.database =
        new CatalogDatabase(
            catalog, () -> client.propertiesWithSecrets(catalog), dialect.sessions());
    this.describing = newSession(Dialect.Purpose.DESCRIBE);
    this.reading = newSession(Dialect.Purpose.READ);
    this.writing = newSession(Dialect.Purpose.WRITE);
  }

  /** The caller's to close. */
  Session newSession(Dialect.Purpose purpose) {
    return new Session(database, dialect.sessions(), purpose);
  }

  <T> T run(Object subject, Session.Work<T> work) {
    try {
      return describing.run(work);
    } catch (SQLException e) {
      throw Sql.failure(subject, e);
    }
  }

  <T> T write(Object subject, Session.Work<T> work) {
    try {
      return writing.run(work);
    } catch (SQLException e) {
      throw Sql.failure(subject, e);
    }
  }

  <T> T read(Object subject, Session.Work<T> work) {
    try {
      return reading.run(work);
    } catch (SQLException e) {
      throw Sql.readFailure(subject, e);
    }
  }

  @Override
  public int requestsAtOnce() {
    return dialect.gravitinoLoadsInParallel() ? SEVERAL_REQUESTS : super.requestsAtOnce();
  }

  @Override
  public NameRules names() {
    return dialect.names();
  }

  @Override
  public JdbcRules rules(TypeMapping mapping) {
    if (rules == null) {
      rules = run(catalog, dialect.metadata()::rules);
    }
    return rules;
  }

  @Override
  public SplitSource source(List<SourceTable> tables, FlatOptions options, boolean oneMoment) {
    refuse(options);
    Report report = new Report();
    WhereAccess access = new WhereAccess(client, catalog.name(), dialect);
    tables.forEach(
        table ->
            report.attempt(
                () -> read(table.id(), connection -> tryQuery(connection, table, access))));
    if (oneMoment) {
      Set<TableId> ids = tables.stream().map(SourceTable::id).collect(Collectors.toSet());
      read(catalog.name(), connection -> dialect.snapshots().uncovered(connection, ids))
          .forEach(
              (id, why) ->
                  report.problem(
                      id,
                      why
                          + ", so it cannot be read as of one moment. If nothing writes to it during the job, set snapshot = per_range."));
    }
    report.throwIfProblems(ErrorCode.BAD_OPTION);
    return new JdbcSource(client.server(), catalog.name(), oneMoment);
  }

  private boolean tryQuery(Connection connection, SourceTable table, WhereAccess access)
      throws SQLException {
    try {
      if (table.where().isPresent()) {
        access.check(connection, table.where().get());
      }
      new TableQuery(dialect, table).readNoRow(connection);
      return true;
    } catch (Refusal refusal) {
      throw ConnectorException.about(
          table.id(), ErrorCode.BAD_OPTION, "where: " + refusal.reason());
    } catch (SQLException e) {
      if (table.where().isPresent()) {
        throw ConnectorException.about(
            table.id(), ErrorCode.BAD_OPTION, "where: " + e.getMessage());
      }
      throw e;
    }
  }

  @Override
  public Destination destination(SinkTable table, FlatOptions options, boolean recreates) {
    refuse(options);
    return new JdbcSink(table);
  }

  private void refuse(FlatOptions options) {
    if (!options.keys().isEmpty()) {
      throw ConnectorException.badOption(
          "options has no meaning here, because no stock connector moves the rows of "
              + catalog
              + ".");
    }
  }

  /** Gravitino lists a table's partitions and not the table. */
  @Override
  public List<String> listTables(String schema) {
    Set<String> tables = new TreeSet<>(super.listTables(schema));
    Map<String, String> partitions =
        run(schema, connection -> dialect.metadata().partitions(connection, schema));
    for (String parent : new HashSet<>(partitions.values())) {
      if (client.load(new TableId(catalog.name(), schema, parent), Access.READ).admitsIfAllowed()) {
        tables.removeIf(table -> parent.equals(partitions.get(table)));
        tables.add(parent);
      }
    }
    return new ArrayList<>(tables);
  }

  @Override
  public Set<TableId> surelyMissing(List<TableId> ids) {
    Map<String, Set<String>> taken = new HashMap<>();
    Set<TableId> missing = new HashSet<>();
    for (TableId id : ids) {
      // The database may fail on a name that it cannot hold.
      if (!names().objection(id.schema()).isPresent()
          && !taken
              .computeIfAbsent(id.schema(), this::takenNames)
              .contains(names().identity(id.name()))) {
        missing.add(id);
      }
    }
    return missing;
  }

  List<String> namesIn(String schema) {
    return run(schema, connection -> dialect.metadata().names(connection, schema));
  }

  private Set<String> takenNames(String schema) {
    return namesIn(schema).stream().map(names()::identity).collect(Collectors.toSet());
  }

  @Override
  public Optional<TableDefinition> describe(TableLoad load) {
    TableId id = load.id();
    // Gravitino may list a table with a dot in its name, to those who may read it, and not load it.
    boolean admitted =
        load.admits()
            || (load.access() == Access.READ
                && id.name().contains(".")
                && super.listTables(id.schema()).contains(id.name()));
    return admitted ? describeAdmitted(id) : Optional.empty();
  }

  @Override
  public Optional<TableDefinition> describeAdmitted(TableId id) {
    return run(id, connection -> dialect.metadata().describe(connection, id))
        .map(
            table ->
                table.withComment(
                    Replacement.GRAVITINO_MARK
                        .matcher(Strings.nullToEmpty(table.comment()))
                        .replaceAll("")));
  }

  /** Gravitino after 1.3.0 escapes comments itself, and so stores our escaping too. */
  @Override
  public TableDefinition reconcile(TableId id, TableDefinition planned, TableDefinition stored) {
    List<TableChange> raw = rawComments(planned, stored);
    if (raw.isEmpty()) {
      return stored;
    }
    client.alterTable(
        id, raw, () -> rawComments(planned, describeAdmitted(id).orElse(stored)).isEmpty());
    return describeAdmitted(id).orElse(stored);
  }

  private List<TableChange> rawComments(TableDefinition planned, TableDefinition stored) {
    List<TableChange> raw = new ArrayList<>();
    if (isStillEscaped(planned.comment(), stored.comment())) {
      raw.add(TableChange.updateComment(planned.comment()));
    }
    for (ColumnDefinition column : planned.columnList()) {
      if (column.comment() != null
          && isStillEscaped(
              column.comment(),
              stored.column(column.name()).map(ColumnDefinition::comment).orElse(null))) {
        raw.add(TableChange.updateColumnComment(new String[] {column.name()}, column.comment()));
      }
    }
    return raw;
  }

  private boolean isStillEscaped(@Nullable String meant, @Nullable String stored) {

    // Raw text is safe only with a server that escapes, which a doubled apostrophe that stayed
    // proves.
    return meant != null
        && !meant.equals(stored)
        && rules(TypeMapping.LOSSLESS).escape(meant).equals(stored);
  }

  @Override
  public boolean supports(DataSaveMode mode) {
    return true;
  }

  @Override
  public boolean hasRows(TableId id) {
    return run(id, connection -> Sql.finds(connection, dialect.quote(id)));
  }

  @Override
  public boolean publishesAtEnd() {
    return true;
  }

  @Override
  public void checkPublishing(Map<SinkTable, TablePlan> targets, Report report) {
    PublishingChecks checks = new PublishingChecks(dialect, targets.keySet(), report);
    targets.forEach(
        (table, plan) ->
            report.attempt(
                () -> write(table.id(), connection -> checks.check(connection, table, plan))));
  }

  /** A job on another cluster shows that it runs by a lock in the database. */
  @Override
  public void removeLeftovers(List<SinkTable> targets) {
    for (TableId id : OwnTables.leftBeside(targets, this::namesIn)) {
      String lock = BatchSession.lockOfJob(OwnTables.jobOf(id.name()).get());
      if (write(id, connection -> dialect.publishing().lock(connection, lock, false))) {
        LOG.info("Removing {}, which a job that no longer runs has left", id);
        if (OwnTables.NEW.isKindOf(id)) {
          drop(id);
        } else {
          dropOwn(id);
        }
      }
      writing.disconnect();
    }
  }

  /** For a table that Gravitino did not make. */
  void dropOwn(TableId id) {
    write(id, connection -> Sql.update(connection, "DROP TABLE IF EXISTS " + dialect.quote(id)));
  }

  @Override
  public void awaitQuiet(TableId id) {
    write(
        id,
        connection -> {
          GivingWay.until(id, () -> dialect.publishing().lockBriefly(connection, id));
          return true;
        });
    writing.disconnect();
  }

  @Override
  public List<String> dependents(TableId id, boolean dropping) {
    return run(id, connection -> dialect.metadata().dependents(connection, id, dropping));
  }

  @Override
  public List<TableId> relatives(TableId id) {
    return run(id, connection -> dialect.metadata().relatives(connection, id));
  }

  @Override
  public void truncate(TableId id) {
    runScript(id, run(id, connection -> dialect.writing().truncate(connection, id)));
  }

  @Override
  public void execute(TableId id, String sql) {
    runScript(id, sql.replace("${table_name}", dialect.quote(id)));
  }

  private void runScript(TableId id, String script) {
    // Its own connection, so that the statement cannot change the session of later work.
    try (Connection connection = database.connect(fresh -> {})) {
      dialect.sessions().runScript(connection, id.schema(), script);
    } catch (SQLException e) {
      throw Sql.failure(id, e);
    }
  }

  /** Frees the provider's own connections. Later work opens them again. */
  @Override
  public void close() {
    describing.disconnect();
    reading.disconnect();
    writing.disconnect();
  }
}
