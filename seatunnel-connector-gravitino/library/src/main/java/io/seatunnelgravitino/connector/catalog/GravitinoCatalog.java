package io.seatunnelgravitino.connector.catalog;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.gravitino.Prefetch;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.plan.SinkPolicy;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.provider.Provider;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.Catalog;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.InfoPreviewResult;
import org.apache.seatunnel.api.table.catalog.PreviewResult;
import org.apache.seatunnel.api.table.catalog.TablePath;
import org.apache.seatunnel.api.table.catalog.exception.DatabaseAlreadyExistException;
import org.apache.seatunnel.api.table.catalog.exception.DatabaseNotExistException;
import org.apache.seatunnel.api.table.catalog.exception.TableAlreadyExistException;
import org.apache.seatunnel.api.table.catalog.exception.TableNotExistException;
import org.apache.seatunnel.api.table.factory.Factory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One Gravitino catalog as a SeaTunnel {@link Catalog}, whose databases are its schemas. Reading
 * needs only Gravitino; creating, emptying and looking for rows reach the system behind it too.
 */
public final class GravitinoCatalog implements Catalog {
  private static final Logger LOG = LoggerFactory.getLogger(GravitinoCatalog.class);

  private final String name;
  private final ServerConfig server;
  private final String catalog;
  private final SinkPolicy policy;
  private final GravitinoTableSchemaConvertor convertor;
  private @Nullable Metalake metalake;

  public GravitinoCatalog(String name, ServerConfig server, String catalog, TypeMapping mapping) {
    this.name = name;
    this.server = server;
    this.catalog = catalog;
    this.policy =
        new Settings(ImmutableMap.of(GravitinoOptions.TYPE_MAPPING.key(), mapping)).sinkPolicy();
    this.convertor = new GravitinoTableSchemaConvertor(mapping);
  }

  @Override
  public Optional<Factory> getFactory() {
    return Optional.of(new GravitinoCatalogFactory());
  }

  @Override
  public String name() {
    return name;
  }

  /** Checks that the server, the metalake and the catalog are there. */
  @Override
  public void open() {
    provider();
  }

  private synchronized Provider provider() {
    metalake = metalake == null ? new Metalake(server) : metalake;
    return metalake.provider(catalog);
  }

  private GravitinoClient client() {
    return provider().client();
  }

  @Override
  public synchronized void close() {
    if (metalake != null) {
      metalake.close();
      metalake = null;
    }
  }

  /**
   * A path from a PostgreSQL source has a database and a schema, and its schema is the one meant.
   */
  private String schemaOf(TablePath path) {
    String schema = path.getSchemaName() != null ? path.getSchemaName() : path.getDatabaseName();
    return schema != null ? schema : getDefaultDatabase();
  }

  private TableId idOf(TablePath path) {
    return new TableId(catalog, schemaOf(path), path.getTableName());
  }

  @Override
  public String getDefaultDatabase() {
    List<String> schemas = listDatabases();
    return Stream.concat(
            Stream.of("public", "default").filter(schemas::contains), schemas.stream().sorted())
        .findFirst()
        .orElseThrow(
            () ->
                new ConnectorException(
                    ErrorCode.NOT_FOUND, "catalog " + catalog + " has no schema."));
  }

  @Override
  public boolean databaseExists(String database) {
    return client().schemaExists(catalog, database);
  }

  @Override
  public List<String> listDatabases() {
    return client().listSchemas(catalog);
  }

  @Override
  public List<String> listTables(String database) {
    try {
      return client().listTables(catalog, database);
    } catch (ConnectorException e) {
      throw e.code() == ErrorCode.NOT_FOUND ? new DatabaseNotExistException(name, database, e) : e;
    }
  }

  @Override
  public boolean tableExists(TablePath path) {
    return client().load(idOf(path), Access.READ).admits();
  }

  private TableDefinition load(TablePath path) {
    return provider()
        .asGravitinoSeesIt(client().load(idOf(path), Access.READ))
        .orElseThrow(() -> new TableNotExistException(name, path));
  }

  private CatalogTable convert(TablePath path, TableDefinition table) {
    return convertor.convert(idOf(path), table);
  }

  @Override
  public CatalogTable getTable(TablePath path) {
    return convert(path, load(path));
  }

  @Override
  public CatalogTable getTable(TablePath path, List<String> fields) {
    try {
      return convert(path, load(path).select(fields));
    } catch (Refusal refusal) {
      throw new ConnectorException(ErrorCode.NOT_FOUND, idOf(path) + ": " + refusal.reason());
    }
  }

  /** A named table that is missing is an error, in one report with those that do not convert. */
  @Override
  public List<CatalogTable> getTables(ReadonlyConfig config) {
    Report report = new Report();
    List<CatalogTable> tables = new ArrayList<>();
    Prefetch.forEach(
        TableSelection.of(this, Settings.of(config)),
        provider().requestsAtOnce(),
        this::getNamedTable,
        (path, table) -> report.attempt(() -> tables.add(table.get())));
    report.throwIfProblems(ErrorCode.UNCONVERTIBLE);
    return tables;
  }

  private CatalogTable getNamedTable(TablePath path) {
    try {
      return getTable(path);
    } catch (TableNotExistException e) {
      throw new ConnectorException(ErrorCode.NOT_FOUND, "there is no table " + idOf(path) + ".");
    }
  }

  @Override
  public void createTable(TablePath path, CatalogTable table, boolean ignoreIfExists) {
    createTable(path, table, ignoreIfExists, true);
  }

  /** Without {@code createIndex}, the table gets its primary key and no unique ones. */
  @Override
  public void createTable(
      TablePath path, CatalogTable table, boolean ignoreIfExists, boolean createIndex) {
    TableId id = idOf(path);
    boolean created = false;
    if (!client().load(id, Access.READ).admitsIfAllowed()) {
      TableDefinition wanted = GravitinoTableSchemaConvertor.toGravitino(table);
      List<Index> keys = new ArrayList<>(wanted.indexList());
      keys.removeIf(key -> !createIndex && !Keys.isPrimary(key));
      Report report = new Report();
      MetadataApplier applier = new MetadataApplier(provider(), id, policy);
      try {
        created = applier.create(plan(applier, id, wanted.withIndexes(keys), report), report);
      } catch (ConnectorException e) {
        throw e.code() == ErrorCode.NOT_FOUND
            ? new DatabaseNotExistException(name, id.schema(), e)
            : e;
      }
      report.logNotes(LOG);
    }
    if (!created && !ignoreIfExists) {
      throw new TableAlreadyExistException(name, path);
    }
  }

  private static TablePlan plan(
      MetadataApplier applier, TableId id, TableDefinition table, Report report) {
    TablePlan plan = applier.planner().create(id, table, report);
    report.throwIfProblems(ErrorCode.PLAN_REFUSED);
    return plan;
  }

  @Override
  public void dropTable(TablePath path, boolean ignoreIfNotExists) {
    if (!provider().drop(idOf(path)) && !ignoreIfNotExists) {
      throw new TableNotExistException(name, path);
    }
  }

  @Override
  public void createDatabase(TablePath path, boolean ignoreIfExists) {
    if (ignoreIfExists) {
      MetadataApplier.ensureSchema(client(), catalog, schemaOf(path));
      return;
    }
    try {
      client().createSchema(catalog, schemaOf(path));
    } catch (ConnectorException e) {
      throw e.code() == ErrorCode.ALREADY_EXISTS
          ? new DatabaseAlreadyExistException(name, schemaOf(path), e)
          : e;
    }
  }

  /** A database that still has tables is refused. */
  @Override
  public void dropDatabase(TablePath path, boolean ignoreIfNotExists) {
    if (!client().dropSchema(catalog, schemaOf(path)) && !ignoreIfNotExists) {
      throw new DatabaseNotExistException(name, schemaOf(path));
    }
  }

  @Override
  public void truncateTable(TablePath path, boolean ignoreIfNotExists) {
    if (client().load(idOf(path), Access.WRITE).admits()) {
      provider().truncate(idOf(path));
    } else if (!ignoreIfNotExists) {
      throw new TableNotExistException(name, path);
    }
  }

  @Override
  public boolean isExistsData(TablePath path) {
    return provider().hasRows(admitted(path, Access.READ));
  }

  @Override
  public void executeSql(TablePath path, String sql) {
    provider().execute(admitted(path, Access.WRITE), sql);
  }

  private TableId admitted(TablePath path, Access access) {
    if (!client().load(idOf(path), access).admits()) {
      throw new TableNotExistException(name, path);
    }
    return idOf(path);
  }

  /** Gravitino writes the SQL, so the preview says what it would be asked for. */
  @Override
  public PreviewResult previewAction(
      ActionType action, TablePath path, Optional<CatalogTable> table) {
    TableId id = idOf(path);
    String verb =
        action.name().toLowerCase(Locale.ROOT).replace('_', ' ').replace("database", "schema");
    if (action == ActionType.CREATE_DATABASE || action == ActionType.DROP_DATABASE) {
      return new InfoPreviewResult(verb + " " + catalog + "." + id.schema());
    }
    if (action != ActionType.CREATE_TABLE) {
      return new InfoPreviewResult(verb + " " + id);
    }
    CatalogTable wanted =
        table.orElseThrow(
            () -> ConnectorException.badOption("a preview of CREATE_TABLE needs the table."));
    Report report = new Report();
    TableDefinition planned =
        plan(
                new MetadataApplier(provider(), id, policy),
                id,
                GravitinoTableSchemaConvertor.toGravitino(wanted),
                report)
            .table();
    List<String> parts = new ArrayList<>();
    planned
        .columnList()
        .forEach(column -> parts.add(column + (column.nullable() ? "" : " not null")));
    planned.indexList().forEach(index -> parts.add(Keys.describe(index)));
    return new InfoPreviewResult(
        verb
            + " "
            + id
            + " ("
            + String.join(", ", parts)
            + ")"
            + report.notes().stream()
                .map(note -> "\nnot carried over: " + note)
                .collect(Collectors.joining()));
  }
}
