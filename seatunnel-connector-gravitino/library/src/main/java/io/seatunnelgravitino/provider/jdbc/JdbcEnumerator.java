package io.seatunnelgravitino.provider.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;

/** Deals the tables out to the readers, cut into ranges if there are several. */
final class JdbcEnumerator implements SourceSplitEnumerator<JdbcSplit, byte[]> {
  private final JdbcSource source;
  private final Context<JdbcSplit> context;
  private final Set<String> alreadySplit = new LinkedHashSet<>();
  private final List<JdbcSplit> unassigned = new ArrayList<>();

  JdbcEnumerator(JdbcSource source, Context<JdbcSplit> context, JsonNode state) {
    this.source = source;
    this.context = context;
    alreadySplit.addAll(Json.map(state.path("split"), JsonNode::asText));
    unassigned.addAll(Json.map(state.path("unassigned"), JdbcSplit::read));
  }

  @Override
  public void run() throws SQLException {
    List<JdbcSplit> fresh = new ArrayList<>();
    for (String table : source.tables.keySet()) {
      if (!alreadySplit.contains(table)) {
        fresh.add(JdbcSplit.of(table));
      }
    }
    // A lone reader cuts its ranges as it goes, and so its first rows wait for no other cut.
    List<JdbcSplit> ready = context.currentParallelism() > 1 ? cutAll(fresh) : fresh;
    // The engine holds this lock while it takes a checkpoint, so a split is in exactly one state.
    synchronized (context) {
      alreadySplit.addAll(source.tables.keySet());
      unassigned.addAll(ready);
      List<Integer> readers = new ArrayList<>(context.registeredReaders());
      for (int reader = 0; reader < readers.size(); reader++) {
        List<JdbcSplit> share = new ArrayList<>();
        for (int i = reader; i < unassigned.size(); i += readers.size()) {
          share.add(unassigned.get(i));
        }
        if (!share.isEmpty()) {
          context.assignSplit(readers.get(reader), share);
        }
      }
      unassigned.clear();
      readers.forEach(context::signalNoMoreSplits);
    }
  }

  private List<JdbcSplit> cutAll(List<JdbcSplit> tables) throws SQLException {
    List<JdbcSplit> ranges = new ArrayList<>();
    try (Connection connection = source.connection().get()) {
      for (JdbcSplit whole : tables) {
        TableQuery query = new TableQuery(source.dialect, source.table(whole));
        ranges.add(whole);
        try {
          while (!ranges.get(ranges.size() - 1).isCut()) {
            ranges.addAll(query.cut(connection, ranges.remove(ranges.size() - 1)));
          }
        } catch (SQLException e) {
          throw Sql.failure(whole.table, e);
        }
      }
    }
    return ranges;
  }

  @Override
  public void addSplitsBack(List<JdbcSplit> splits, int subtask) {
    synchronized (context) {
      unassigned.addAll(splits);
    }
  }

  @Override
  public int currentUnassignedSplitSize() {
    return unassigned.size();
  }

  @Override
  public byte[] snapshotState(long checkpoint) {
    ObjectNode state = Checkpoints.newState();
    synchronized (context) {
      alreadySplit.forEach(state.putArray("split")::add);
      ArrayNode splits = state.putArray("unassigned");
      unassigned.forEach(split -> split.writeTo(splits.addObject()));
    }
    return Json.bytes(state);
  }

  @Override
  public void open() {}

  @Override
  public void registerReader(int subtask) {}

  @Override
  public void handleSplitRequest(int subtask) {}

  @Override
  public void notifyCheckpointComplete(long checkpoint) {}

  @Override
  public void close() {}
}
