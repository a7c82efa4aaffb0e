package io.seatunnelgravitino.provider.lake;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.provider.Provider;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.seatunnel.api.sink.DataSaveMode;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * A catalog whose tables are sets of files. Rows are only ever appended, a checkpoint at a time.
 */
public abstract class LakeProvider extends Provider {
  private final Kind kind;
  private Map<String, Object> options = ImmutableMap.of();
  private @Nullable Store store;

  /** Makes the same backend on another node. */
  public interface Kind extends Serializable {
    LakeProvider of(GravitinoClient client, CatalogInfo catalog);
  }

  /** Work with the format's library. */
  protected interface Work<T> {
    T run() throws IOException;
  }

  /** Work with the format's library that has no result. */
  protected interface Step {
    void run() throws IOException;
  }

  protected LakeProvider(GravitinoClient client, CatalogInfo catalog, Kind kind) {
    super(client, catalog);
    this.kind = kind;
  }

  /** Throws if this node lacks the library, or the job has options that mean nothing to it. */
  protected abstract void checkUsable(HadoopSettings options);

  protected abstract Store open(HadoopSettings options) throws IOException;

  /** Runs work so that the library finds its classes. */
  protected abstract <T> T withLibrary(Supplier<T> work);

  /** Only within {@link #call} or {@link #run}. */
  protected final Store store() throws IOException {
    if (store == null) {
      store = open(new HadoopSettings(options));
    }
    return store;
  }

  /** Any failure comes out as one of ours, with the table's id. */
  protected final <T> T call(Object table, Work<T> work) {
    return withLibrary(
        () -> {
          try {
            return work.run();
          } catch (ConnectorException e) {
            throw e;
          } catch (Refusal refusal) {
            throw new ConnectorException(ErrorCode.UNSUPPORTED, table + ": " + refusal.reason());
          } catch (IOException | RuntimeException e) {
            throw new ConnectorException(
                ErrorCode.DATABASE_ERROR, table + ": " + Throwables.getRootCause(e), e);
          }
        });
  }

  protected final void run(Object table, Step step) {
    call(
        table,
        () -> {
          step.run();
          return true;
        });
  }

  /** This backend on the node that calls, with a client of its own. Close both. */
  static LakeProvider connect(Kind kind, ServerConfig server, TableId id, Settings settings) {
    GravitinoClient client = new GravitinoClient(server);
    try {
      LakeProvider backend = kind.of(client, client.loadCatalog(id.catalog()));
      backend.configure(settings);
      return backend;
    } catch (RuntimeException e) {
      client.close();
      throw e;
    }
  }

  /** For a backend from {@link #connect}. */
  final void disconnect() {
    try {
      close();
    } finally {
      client.close();
    }
  }

  @Override
  public int requestsAtOnce() {
    return SEVERAL_REQUESTS;
  }

  @Override
  public final void configure(Settings settings) {
    Map<String, Object> given = settings.block(GravitinoOptions.OPTIONS);
    if (!given.equals(options)) {
      close();
      options = given;
    }
  }

  private void check(Settings settings) {
    settings.refuse("each table of " + catalog + " names its own", GravitinoOptions.FORMAT);
    configure(settings);
    checkUsable(new HadoopSettings(options));
  }

  @Override
  public final SeaTunnelSource<SeaTunnelRow, ?, ?> source(List<SourceTable> tables) {
    check(tables.get(0).settings());
    Report report = new Report();
    for (SourceTable table : tables) {
      if (table.settings().has(GravitinoOptions.WHERE)) {
        report.problem(
            table.id(),
            "where needs a database to run it, and "
                + catalog
                + " has none. Filter the rows with a Sql transform.");
      }
      // A table that cannot be read should stop the job before the sink has emptied anything.
      report.attempt(() -> parts(table.id()));
    }
    report.throwIfProblems(ErrorCode.UNSUPPORTED);
    return new LakeSource(kind, tables);
  }

  final List<String> parts(TableId id) {
    return call(id, () -> store().parts(id));
  }

  @Override
  public final SeaTunnelSink<SeaTunnelRow, ?, ?, ?> sink(SinkTable table) {
    check(table.settings());
    checkTarget(table);
    return new LakeSink(kind, table);
  }

  /** Throws if the target exists and cannot take files, before any save mode has run. */
  protected void checkTarget(SinkTable table) {}

  @Override
  public abstract LakeRules rules(TypeMapping mapping);

  @Override
  public final boolean supports(DataSaveMode mode) {
    return mode != DataSaveMode.CUSTOM_PROCESSING;
  }

  /** Files may be empty, or all their rows deleted, so only a row is proof. */
  @Override
  public final boolean hasRows(TableId id) {
    List<ColumnDefinition> first =
        client
            .loadTable(id, Access.READ)
            .map(TableDefinition::columnList)
            .orElse(ImmutableList.of());
    return !first.isEmpty() && parts(id).stream().anyMatch(part -> hasRow(id, part, first.get(0)));
  }

  private boolean hasRow(TableId id, String part, ColumnDefinition column) {
    return call(
        id,
        () -> {
          try (Store.Rows rows = store().read(id, part, ImmutableList.of(column))) {
            return rows.next() != null;
          }
        });
  }

  @Override
  public final void truncate(TableId id) {
    run(id, () -> store().truncate(id));
  }

  @Override
  public final void close() {
    Store open = store;
    store = null;
    if (open != null) {
      run(catalog, open::close);
    }
  }
}
