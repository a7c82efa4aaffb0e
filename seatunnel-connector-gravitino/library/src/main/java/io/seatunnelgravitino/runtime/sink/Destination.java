package io.seatunnelgravitino.runtime.sink;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.sink.SinkWriter;

/**
 * How a provider or a transport takes one table's rows from the runtime. It travels with the job.
 *
 * <p>Rows are staged by a {@link TableWriter}. Those of a batch job become visible at its end,
 * through a {@link BatchPublisher}. Those of a stream do at each checkpoint, through a {@link
 * Publisher} or the writer itself.
 */
public interface Destination extends Serializable {
  /** Which changes to the rows' columns a running job can follow. */
  enum Follows {
    /** None. The writer is bound as its task starts, whether or not a row comes. */
    NO_CHANGES,
    /** Columns that a stream's Gravitino table gains. */
    ADDED_COLUMNS,
    /** Those, and the events of a change-capture source. */
    ALL_CHANGES
  }

  Follows follows();

  /**
   * @param shared common to the tables that the same thread writes
   * @param restored the {@link TableWriter#state}s that a checkpoint holds for this writer
   */
  TableWriter openWriter(
      SinkWriter.Context context, SharedResources shared, List<JsonNode> restored)
      throws IOException;

  /**
   * Zeta cannot restore a savepoint into a sink that has gained a publisher since: it finds no
   * state for the new task, and fails.
   */
  default Optional<Publisher> publisher() {
    return Optional.empty();
  }

  /** Without one, a batch job's rows are published as a stream's are. */
  default Optional<BatchPublisher> batchPublisher() {
    return Optional.empty();
  }
}
