package io.seatunnelgravitino.provider.lake;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.provider.Provider;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.SplitSource;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.seatunnel.api.sink.DataSaveMode;
import org.jspecify.annotations.Nullable;

/** A catalog whose tables are sets of files. Rows are appended, or all replaced. */
public abstract class LakeProvider extends Provider {
  private FlatOptions options = FlatOptions.NONE;
  private @Nullable Store store;

  /** Work with the format's library. */
  protected interface Work<T> {
    T run() throws IOException;
  }

  /** Work with the format's library that has no result. */
  protected interface Step {
    void run() throws IOException;
  }

  protected LakeProvider(GravitinoClient client, CatalogInfo catalog) {
    super(client, catalog);
  }

  /** The catalog's provider in a task, set up with the job's options. */
  static LakeProvider of(Metalake metalake, String catalog, FlatOptions options) {
    LakeProvider provider = (LakeProvider) metalake.provider(catalog);
    provider.configure(options);
    return provider;
  }

  /** Refuses every option but these and those within them. */
  public static void checkOptions(FlatOptions options, String stockConnector, String... known) {
    options.only(
        Arrays.asList(known),
        " To hand the rows and all options to the stock connector, set connector = "
            + stockConnector
            + ".");
  }

  /** Throws if this node lacks the library, or the job has options that mean nothing to it. */
  protected abstract void checkUsable(FlatOptions options);

  protected abstract Store open(FlatOptions options) throws IOException;

  /** Runs work so that the library finds its classes. */
  protected abstract <T> T withLibrary(Supplier<T> work);

  /** Only within {@link #call} or {@link #run}. */
  protected final Store store() throws IOException {
    if (store == null) {
      store = open(options);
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
            throw ConnectorException.about(table, ErrorCode.UNSUPPORTED, refusal.reason());
          } catch (IOException | RuntimeException e) {
            throw ConnectorException.about(
                table, ErrorCode.DATABASE_ERROR, Throwables.getRootCause(e).toString(), e);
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

  @Override
  public int requestsAtOnce() {
    return SEVERAL_REQUESTS;
  }

  @Override
  public final void configure(FlatOptions given) {
    if (!given.asMap().equals(options.asMap())) {
      close();
      options = given;
    }
  }

  @Override
  public final SplitSource source(List<SourceTable> tables, FlatOptions given, boolean oneMoment) {
    configure(given);
    checkUsable(given);
    Report report = new Report();
    for (SourceTable table : tables) {
      if (table.where().isPresent()) {
        report.problem(
            table.id(),
            "where needs a database to run it, and "
                + catalog
                + " has none. Filter the rows with a Sql transform.");
      }
      report.attempt(() -> parts(table.id()));
    }
    report.throwIfProblems(ErrorCode.UNSUPPORTED);
    return new LakeSource(client.server(), catalog.name(), given);
  }

  final List<String> parts(TableId id) {
    return call(id, () -> store().parts(id));
  }

  @Override
  public final Destination destination(SinkTable table, FlatOptions given, boolean recreates) {
    configure(given);
    checkUsable(given);
    if (!recreates) {
      checkTarget(table.id());
    }
    return new LakeSink(table, given);
  }

  /** Drops a table whose place another is about to take. */
  protected void dropReplaced(TableId id, TableId replacement) {
    drop(id);
  }

  /** Throws if the target exists and cannot take files, before any save mode has run. */
  protected void checkTarget(TableId id) {}

  @Override
  public final boolean publishesAtEnd() {
    return true;
  }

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
            .load(id, Access.READ)
            .table()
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
