package io.seatunnelgravitino.runtime.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.model.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** What the writers of a batch job have staged for one target. */
public final class StagedTable {
  private final SinkTable table;
  private final TableWriter writer;
  private final List<String> staged = new ArrayList<>();
  private long rows;
  private boolean committed;

  StagedTable(SinkTable table, TableWriter writer) {
    this.table = table;
    this.writer = writer;
  }

  void add(List<String> items, long count) {
    staged.addAll(items);
    rows += count;
  }

  /** The first of the incoming tables that go into the target. */
  public SinkTable table() {
    return table;
  }

  /** This task's writer of that table. */
  public TableWriter writer() {
    return writer;
  }

  /** All that {@link TableWriter#stage} returned. */
  public List<String> staged() {
    return staged;
  }

  public long rows() {
    return rows;
  }

  /**
   * For files, which outlast an attempt. The first attempt's commit is kept and every later one
   * finishes it, so that no target gets a part of one attempt's files and a part of another's.
   */
  public void commit(Journal journal, Publisher publisher) throws IOException {
    String name = commitOf(table);
    Optional<String> earlier = journal.get(name);
    Commit commit =
        earlier
            .map(text -> Commit.read(text.getBytes(UTF_8)))
            .orElseGet(() -> Commit.of(publisher.combine(staged)));
    if (!earlier.isPresent()) {
      journal.put(itemsOf(table), Json.array(staged.toArray(new String[0])).toString());
      journal.put(name, new String(commit.bytes(), UTF_8));
    }
    publisher.publish(commit, earlier.isPresent());
    committed = true;
  }

  /** Leaves out what is part of a commit, and so perhaps of the target. */
  void removeCommitted(Journal journal) {
    journal
        .getJson(itemsOf(table))
        .ifPresent(items -> staged.removeAll(new HashSet<>(Json.map(items, JsonNode::asText))));
  }

  void forgetCommit(Journal journal) {
    if (committed) {
      journal.remove(commitOf(table));
      journal.remove(itemsOf(table));
    }
  }

  private static String itemsOf(SinkTable table) {
    return "items/" + table.number();
  }

  private static String commitOf(SinkTable table) {
    return "commit/" + table.number();
  }
}
