package io.seatunnelgravitino.runtime.sink;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.Tables;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.plan.TablePlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.type.RowKind;

/**
 * A target in memory, which shows each staged row only when it is published. Like a lake, it
 * publishes a commit again unless it is told to look whether it has.
 */
public final class MemoryTable implements Destination, Publisher {
  private static final long serialVersionUID = 1L;

  public final List<String> visible = new ArrayList<>();

  /** The columns of each plan that a writer was asked for, with the events that led to it. */
  public final List<String> evolutions = new ArrayList<>();

  private final Set<String> published = new HashSet<>();
  private final Follows follows;
  private final Runnable step;

  /**
   * @param step runs before and after everything that the target does, and may throw
   */
  public MemoryTable(Follows follows, Runnable step) {
    this.follows = follows;
    this.step = step;
  }

  public MemoryTable() {
    this(Follows.ALL_CHANGES, () -> {});
  }

  @Override
  public Follows follows() {
    return follows;
  }

  @Override
  public Optional<Publisher> publisher() {
    return Optional.of(this);
  }

  @Override
  public void publish(Commit commit, boolean retry) {
    for (int i = 0; i < commit.staged().size(); i++) {
      step.run();
      if (published.add(commit.id() + i) || !retry) {
        visible.add(commit.staged().get(i));
      }
    }
    step.run();
  }

  @Override
  public TableWriter openWriter(
      SinkWriter.Context context, SharedResources shared, List<JsonNode> restored) {
    step.run();
    List<String> unstaged = new ArrayList<>();
    return new TableWriter() {
      @Override
      public TablePlan evolve(TableDefinition rows, List<ColumnEvent> events, List<String> lost) {
        evolutions.add(rows.columnNames() + " after " + events.size() + " events");
        return Tables.plan(rows);
      }

      @Override
      public RowProjection bind(TablePlan plan) {
        return RowProjection.toTargetTypes(plan);
      }

      @Override
      public void write(RowKind kind, Object[] values) {
        step.run();
        unstaged.add(Tables.show(values));
      }

      @Override
      public List<String> stage(Checkpoint checkpoint) {
        step.run();
        List<String> staged = List.copyOf(unstaged);
        unstaged.clear();
        return staged;
      }

      @Override
      public void close() {}
    };
  }
}
