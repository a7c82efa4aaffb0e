package io.seatunnelgravitino.transport.kafka;

import com.google.common.collect.ImmutableList;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.zeta.LiveColumns;
import io.seatunnelgravitino.transport.format.RowAssembler;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks at a stream's table for one reader, on a thread of its own so that an outage stalls no row.
 */
public final class SchemaWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SchemaWatch.class);
  private static final long PATIENCE_SECONDS = 10;

  private final SourceTable table;
  private final TypeMapping mapping;
  private final TableDefinition submitted;
  private final LiveColumns columns;
  private final GravitinoClient client;
  private final ScheduledExecutorService thread;
  private final Set<String> warnings = new HashSet<>();

  /** The table's columns beyond the submitted ones, as of the last look that succeeded. */
  private volatile List<ColumnDefinition> gained = ImmutableList.of();

  private @Nullable String lastSeen;
  private boolean unreachable;

  /** What to watch, and how often. It travels with the job. */
  public static final class Request implements Serializable {
    private static final long serialVersionUID = 1L;

    private final SourceTable table;
    private final TypeMapping mapping;
    private final Duration interval;

    public Request(SourceTable table, TypeMapping mapping, Duration interval) {
      this.table = table;
      this.mapping = mapping;
      this.interval = interval;
    }
  }

  SchemaWatch(Request request, LiveColumns columns) {
    this.columns = columns;
    table = request.table;
    mapping = request.mapping;
    submitted = table.definition();
    client = new GravitinoClient(table.server());
    try {
      // This look must succeed: after a failover, the submitted schema may be months old.
      look();
    } catch (RuntimeException e) {
      client.close();
      throw e;
    }
    thread =
        Executors.newSingleThreadScheduledExecutor(
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("gravitino-schema").build());
    long millis = request.interval.toMillis();
    thread.scheduleWithFixedDelay(this::tryToLook, millis, millis, TimeUnit.MILLISECONDS);
  }

  /** Returns after a look that began after this call, or when Gravitino has had long enough. */
  public void lookNow() throws InterruptedException {
    Future<?> look = thread.submit(this::tryToLook);
    try {
      look.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException slow) {
      look.cancel(false);
    }
  }

  /**
   * The columns that rows have beyond the submitted ones. One that a record cannot go without is
   * taken on only when a record has it, since the messages already in the topic do not.
   */
  public List<ColumnDefinition> added(Set<String> unknownFields) {
    for (ColumnDefinition column : gained) {
      if (columns.added().stream().noneMatch(known -> known.name().equals(column.name()))
          && RowAssembler.canGain(column, unknownFields)) {
        LOG.info("{} has gained the column {}", table.id(), column);
        columns.add(column);
      }
    }
    return columns.added();
  }

  private void tryToLook() {
    try {
      look();
      if (unreachable) {
        LOG.info("The schema of {} can be followed again", table.id());
      }
      unreachable = false;
    } catch (RuntimeException e) {
      if (!unreachable) {
        LOG.warn("Going on with the known schema of {}: {}", table.id(), e.getMessage());
      }
      unreachable = true;
    }
  }

  private void look() {
    String seen = summary();
    if (seen != null && seen.equals(lastSeen)) {
      return;
    }
    List<ColumnDefinition> found = new ArrayList<>();
    try (Metalake metalake = new Metalake(table.server())) {
      for (ColumnDefinition column : metalake.describe(table.id()).columnList()) {
        if (!submitted.column(column.name()).isPresent()) {
          asInRows(column).ifPresent(found::add);
        }
      }
    }
    gained = found;
    lastSeen = seen;
  }

  /** One cheap request, to spare the database while nothing changes. Null if it cannot tell. */
  private @Nullable String summary() {
    try {
      return client
          .load(table.id(), Access.READ)
          .table()
          .map(now -> now.columnList().toString())
          .orElse(null);
    } catch (ConnectorException e) {
      if (e.code() == ErrorCode.UNREACHABLE) {
        throw e;
      }
      return null;
    }
  }

  private Optional<ColumnDefinition> asInRows(ColumnDefinition column) {
    try {
      CatalogTable converted =
          GravitinoTableSchemaConvertor.forRows(mapping)
              .convert(
                  table.id(), new TableDefinition(table.id().name(), ImmutableList.of(column)));
      return GravitinoTableSchemaConvertor.toGravitino(converted).column(column.name());
    } catch (ConnectorException e) {
      if (warnings.add(e.detail())) {
        LOG.warn("A new column cannot be followed: {}", e.detail());
      }
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
    client.close();
  }
}
