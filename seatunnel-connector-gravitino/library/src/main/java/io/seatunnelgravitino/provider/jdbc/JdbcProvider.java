package io.seatunnelgravitino.provider.jdbc;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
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
import io.seatunnelgravitino.provider.Provider;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.SplitSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.TableChange;
import org.apache.seatunnel.api.sink.DataSaveMode;
import org.jspecify.annotations.Nullable;

/** A database's catalog. Gravitino guards and makes its tables; we reach them ourselves. */
public final class JdbcProvider extends Provider {
  private static final Pattern GRAVITINO_MARK =
      Pattern.compile("\\s?\\(From Gravitino, DO NOT EDIT: gravitino\\.v\\d+\\.uid-?\\d+\\)");

  final Dialect dialect;

  /** For describing tables. */
  final LazyConnection metadata;

  /** For reading rows. Its session refuses every change. */
  final LazyConnection reading;

  private final Supplier<Properties> login = Suppliers.memoize(this::fetchLogin);
  private @Nullable JdbcRules rules;

  /** Work on the provider's own connection. */
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  public JdbcProvider(GravitinoClient client, CatalogInfo catalog, Dialect dialect) {
    super(client, catalog);
    this.dialect = dialect;
    this.metadata = new LazyConnection(this::connect, dialect.metadata()::prepare);
    this.reading =
        new LazyConnection(
            this::connect, connection -> Sql.execute(connection, dialect.reading().readOnly()));
  }

  private Properties fetchLogin() {
    Map<String, String> secrets = client.propertiesWithSecrets(catalog);
    Properties found = new Properties();
    for (String key : Arrays.asList("user", "password")) {
      if (secrets.containsKey("jdbc-" + key)) {
        found.put(key, secrets.get("jdbc-" + key));
      }
    }
    return found;
  }

  /** A new connection, the caller's to close. The login is fetched once and stays in memory. */
  Connection connect() {
    String url = catalog.requiredProperty("jdbc-url");
    try {
      return dialect.connect(url, (Properties) login.get().clone());
    } catch (SQLException e) {
      // Drivers repeat the URL, which may hold a password; so does their exception, hence no cause.
      String said = String.valueOf(e.getMessage()).replace(url, "(its jdbc-url)");
      throw new ConnectorException(
          ErrorCode.DATABASE_ERROR, "cannot connect to the database of " + catalog + ": " + said);
    }
  }

  <T> T run(Object subject, Work<T> work) {
    return run(metadata, subject, work);
  }

  <T> T read(Object subject, Work<T> work) {
    return run(reading, subject, work);
  }

  private static <T> T run(LazyConnection connection, Object subject, Work<T> work) {
    try {
      return work.on(connection.get());
    } catch (SQLException e) {
      throw Sql.failure(subject, e);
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
  public SplitSource source(List<SourceTable> tables, FlatOptions options) {
    refuse(options);
    Report report = new Report();
    tables.forEach(
        table -> report.attempt(() -> read(table.id(), connection -> tryQuery(connection, table))));
    report.throwIfProblems(ErrorCode.BAD_OPTION);
    return new JdbcSource(client.server(), catalog.name());
  }

  private boolean tryQuery(Connection connection, SourceTable table) throws SQLException {
    try {
      new TableQuery(dialect, table).readNoRow(connection);
      return true;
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
                    GRAVITINO_MARK.matcher(Strings.nullToEmpty(table.comment())).replaceAll("")));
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
    return run(
        id,
        connection ->
            !Sql.strings(connection, "SELECT 1 FROM " + dialect.quote(id) + " LIMIT 1").isEmpty());
  }

  @Override
  public List<String> dependents(TableId id, boolean dropping) {
    return run(id, connection -> dialect.metadata().dependents(connection, id, dropping));
  }

  @Override
  public void truncate(TableId id) {
    execute(id, "TRUNCATE TABLE ${table_name}");
  }

  @Override
  public void execute(TableId id, String sql) {
    // Its own connection, so that the statement cannot change the session of later work.
    try (Connection connection = connect()) {
      Sql.execute(connection, dialect.useSchema(id.schema()));
      Sql.execute(connection, sql.replace("${table_name}", dialect.quote(id)));
    } catch (SQLException e) {
      throw Sql.failure(id, e);
    }
  }

  /** Frees the provider's own connections. Later work opens them again. */
  @Override
  public void close() {
    metadata.close();
    reading.close();
  }
}
