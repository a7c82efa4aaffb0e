package io.seatunnelgravitino.runtime.sink;

import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.plan.TablePlan;
import java.io.Serializable;
import java.util.List;

/** The Gravitino table of a destination whose rows do not go through that table's provider. */
public interface TargetSchema extends Serializable {
  /** As {@link TableWriter#evolve}. */
  TablePlan evolve(TableDefinition rows, List<ColumnEvent> events, List<String> lost);

  /** The same for the rows that the job was submitted with. */
  TablePlan evolve();
}
