package io.seatunnelgravitino.gravitino;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.model.TableId;
import java.util.function.Supplier;

/** A load that was made ahead of the step that needs it. It serves once, and only that step. */
public final class EarlyLoad {
  private final GravitinoClient client;
  private final TableId id;
  private final Access access;
  private final Supplier<Response> outcome;

  EarlyLoad(GravitinoClient client, TableId id, Access access, Supplier<Response> load) {
    this.client = client;
    this.id = id;
    this.access = access;
    this.outcome = outcomeOf(load);
  }

  private static Supplier<Response> outcomeOf(Supplier<Response> load) {
    try {
      Response answer = load.get();
      return () -> answer;
    } catch (ConnectorException e) {
      return () -> {
        throw e;
      };
    }
  }

  /** Runs the step, whose first such load of the table gets this one's answer or failure. */
  public void serve(Runnable step) {
    client.offer(this);
    try {
      step.run();
    } finally {
      client.offer(null);
    }
  }

  boolean isOf(TableId table, Access wanted) {
    return id.equals(table) && access == wanted;
  }

  Response answer() {
    return outcome.get();
  }
}
