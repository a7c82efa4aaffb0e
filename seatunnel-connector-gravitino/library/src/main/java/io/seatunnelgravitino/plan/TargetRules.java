package io.seatunnelgravitino.plan;

import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.Capacity;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.util.Optional;
import org.apache.gravitino.rel.Table;
import org.apache.gravitino.rel.TableChange;
import org.apache.gravitino.rel.expressions.transforms.Transform;

/** What the tables of one provider can hold. Every method is free of side effects. */
public interface TargetRules {
  NameRules names();

  /** Whether tables have keys, by which rows are updated and deleted. */
  boolean hasKeys();

  /** Whether {@code table_properties} can be set on a new table. */
  boolean takesProperties();

  /**
   * Whether {@link #column} checks an external type of this provider's dialect against the system's
   * own types. If so, an external type of unknown origin can safely be offered as one of them.
   */
  default boolean checksExternalTypes() {
    return false;
  }

  /**
   * The column to create for an incoming one. Its type is what a load will report, and it holds
   * every incoming value. What it leaves behind goes to the report.
   *
   * @throws Refusal if no column can
   */
  ColumnDefinition column(ColumnDefinition incoming, TableReport report);

  /**
   * @throws Refusal if the table cannot be partitioned so
   */
  void checkPartition(Transform transform, TableDefinition table);

  /** The table with the limits that span columns applied, such as those of keys and row size. */
  TableDefinition table(TableDefinition draft, TableReport report);

  /**
   * Whether an existing column holds the incoming values; {@code planned} is the one we would
   * create.
   */
  default boolean accepts(
      ColumnDefinition existing, ColumnDefinition incoming, ColumnDefinition planned) {
    return Capacity.holds(existing.dataType(), incoming.dataType())
        || Capacity.holds(existing.dataType(), planned.dataType());
  }

  /**
   * Whether a value that does not fit the column is sure to be refused, and never changed to fit.
   */
  default boolean checksValues(ColumnDefinition existing) {
    return true;
  }

  /** What to send so that Gravitino creates the planned table. */
  Table request(TableDefinition planned);

  /**
   * What to send for one change to a table.
   *
   * @throws Refusal if there is no request that makes the change and does no harm
   */
  TableChange alteration(TableId id, TableDefinition existing, ColumnChange change);

  /** The change as SQL that a person can run, where the provider has SQL. */
  default Optional<String> sqlByHand(TableId id, ColumnChange change) {
    return Optional.empty();
  }
}
