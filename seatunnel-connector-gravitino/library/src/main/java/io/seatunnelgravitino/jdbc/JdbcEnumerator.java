package io.seatunnelgravitino.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.backend.Checkpoints;
import io.seatunnelgravitino.backend.SourceTable;
import io.seatunnelgravitino.json.Json;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;

/** Cuts each table into ranges and deals them out to the readers. */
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
    try (Connection connection = source.connect()) {
      for (SourceTable table : source.tables.values()) {
        String id = table.id().toString();
        try {
          if (!alreadySplit.contains(id)) {
            new TableQuery(source.dialect, table)
                .ranges(connection)
                .forEach(range -> fresh.add(new JdbcSplit(id, range)));
          }
        } catch (SQLException e) {
          throw Sql.failure(id, e);
        }
      }
    }
    // The engine holds this lock while it takes a checkpoint, so a split is in exactly one state.
    synchronized (context) {
      alreadySplit.addAll(source.tables.keySet());
      unassigned.addAll(fresh);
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
