package io.seatunnelgravitino.provider.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.source.RowOutput;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.Split;
import io.seatunnelgravitino.runtime.source.SplitReader;
import io.seatunnelgravitino.runtime.zeta.DirectLink;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Streams its ranges over one connection. A range is read whole, between two checkpoints. */
final class JdbcReader implements SplitReader {
  private static final Logger LOG = LoggerFactory.getLogger(JdbcReader.class);

  private final Metalake metalake;
  private final JdbcProvider provider;

  private final Snapshot snapshot;
  private int rangesRead;

  JdbcReader(Metalake metalake, String catalog, boolean oneMoment) {
    this.metalake = metalake;
    this.provider = metalake.providerOrClose(catalog, JdbcProvider.class);
    this.snapshot = new Snapshot(provider);
    if (oneMoment) {
      snapshot.connectEarly();
    } else {
      provider.reading.connectEarly();
    }
  }

  /** The splits of a snapshot come all at once, and the enumerator holds it until this returns. */
  @Override
  public void accept(List<Split> assigned) {
    assigned.stream()
        .map(JdbcReader::snapshotOf)
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(snapshot::join);
  }

  private static @Nullable JsonNode snapshotOf(Split split) {
    JsonNode described = split.position(Split.SNAPSHOT);
    return described.isMissingNode() ? null : described;
  }

  private <T> T read(SourceTable table, boolean inSnapshot, Session.Work<T> work) {
    return inSnapshot ? snapshot.read(table.id(), work) : provider.read(table.id(), work);
  }

  @Override
  public boolean read(Deque<Split> splits, RowOutput output) {
    SourceTable table = output.select(splits.element());
    TableQuery query = new TableQuery(provider.dialect, table);
    KeyRange next = KeyRange.of(splits.element());
    JsonNode described = snapshotOf(splits.element());
    boolean inSnapshot = described != null;
    List<KeyRange> pieces =
        next.isReady()
            ? ImmutableList.of(next)
            : read(table, inSnapshot, connection -> query.cut(connection, next, inSnapshot));
    String range = pieces.get(0).condition;
    long before = output.rows();

    String form =
        read(table, inSnapshot, connection -> copy(connection, table, query, range, output));

    splits.remove();
    Lists.reverse(pieces.subList(1, pieces.size()))
        .forEach(rest -> splits.addFirst(rest.toSplit(table.id(), described)));
    if (described != null) {
      snapshot.afterRange(table.id(), described, splits.isEmpty());
    }
    LOG.info(
        "Read {} rows of {} {} (part {} of this reader)",
        output.rows() - before,
        table.id(),
        form,
        ++rangesRead);
    return true;
  }

  /** Hands the rows on in the quickest form that their receiver takes, and names that form. */
  private String copy(
      Connection connection, SourceTable table, TableQuery query, String range, RowOutput output)
      throws SQLException {
    RowDecoder decoder = new RowDecoder(provider.dialect, table);
    DirectLink link = output.link().orElse(null);
    if (link == null || !link.leadsTo(JdbcWriter.class)) {
      query.read(connection, range, packed -> decoder.forEachRow(packed, output));
      return link == null ? "one by one" : "in blocks";
    }
    Optional<List<String>> types =
        query.isWorthBinary(connection, range)
            ? link.askWriter(JdbcWriter.class, writer -> writer.binaryTypes(decoder))
            : Optional.empty();
    if (types.isPresent()
        && query.readBinary(
            connection,
            range,
            types.get(),
            packed -> output.accept(new SourceRows(decoder, packed, true)))) {
      return "in binary blocks";
    }
    query.read(connection, range, packed -> output.accept(new SourceRows(decoder, packed, false)));
    return "in blocks";
  }

  @Override
  public void close() {

    snapshot.close();
    metalake.close();
  }
}
