package io.seatunnelgravitino.plan;

import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.gravitino.rel.types.Type;
import org.apache.seatunnel.api.sink.SchemaSaveMode;
import org.jspecify.annotations.Nullable;

/** What the job permits and asks for, for one table. */
public final class SinkPolicy {
  final NamePolicy names;
  final SchemaEvolution evolution;
  final @Nullable List<String> primaryKey;
  final @Nullable List<String> partitionBy;
  final Map<String, String> properties;
  final Map<String, Type> columnTypes;

  public SinkPolicy(Settings sink) {
    names = sink.choice(GravitinoOptions.NAMES);
    boolean handsOff =
        sink.choice(GravitinoOptions.SCHEMA_SAVE_MODE) == SchemaSaveMode.IGNORE
            && !sink.has(GravitinoOptions.SCHEMA_EVOLUTION);
    evolution = handsOff ? SchemaEvolution.FAIL : sink.choice(GravitinoOptions.SCHEMA_EVOLUTION);
    primaryKey =
        sink.has(GravitinoOptions.PRIMARY_KEYS) ? sink.texts(GravitinoOptions.PRIMARY_KEYS) : null;
    partitionBy =
        sink.has(GravitinoOptions.PARTITION_BY) ? sink.texts(GravitinoOptions.PARTITION_BY) : null;
    properties = sink.map(GravitinoOptions.TABLE_PROPERTIES);
    columnTypes = sink.columnTypes();
  }

  public SchemaEvolution evolution() {
    return evolution;
  }

  /** The key of the rows. {@code primary_keys} may spell a column as the rows or the target do. */
  public List<String> keyOf(TableDefinition rows, NameRules rules) {
    if (primaryKey == null) {
      return rows.primaryKey();
    }
    List<String> key = new ArrayList<>();
    for (String typed : primaryKey) {
      List<String> alike = rows.columnNames();
      alike.removeIf(name -> !name.equalsIgnoreCase(typed) && !rules.normalize(name).equals(typed));
      key.add(alike.size() == 1 ? alike.get(0) : typed);
    }
    return key;
  }
}
