package io.seatunnelgravitino.connector.options;

import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.runtime.FlatOptions;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * The keys of a block that are the engine's own: a user gives them to it, or it adds them itself.
 */
final class EngineKeys {
  private static final Set<String> KEYS =
      ImmutableSet.of(
          "plugin_name",
          "plugin_input",
          "plugin_output",
          "result_table_name",
          "source_table_name",
          "parallelism",
          "factory",
          "multi_table_sink_replica",
          "metadata_datasource_id",
          "sourceId");

  /** Each may come as a block, or as the start of dotted keys. */
  private static final Set<String> GROUPS =
      ImmutableSet.of("dag-parsing", "multi_table", "seatunnel");

  private static final String FAILURE_POLICY = "multi_table.failure_policy";

  private EngineKeys() {}

  static boolean contains(String key) {
    return KEYS.contains(key) || GROUPS.contains(StringUtils.substringBefore(key, "."));
  }

  /** SeaTunnel 3 adds the job's policy to every source block. */
  static void refuseDroppingTables(Map<String, Object> block) {
    String policy = new FlatOptions(block).text(FAILURE_POLICY).orElse("FAIL_FAST");
    if (!policy.equalsIgnoreCase("FAIL_FAST")) {
      throw ConnectorException.badOption(
          FAILURE_POLICY
              + " = "
              + policy
              + " would go on without a table that failed, and a stream would then lose"
              + " that table's rows. Remove it from env, or give such tables a job of their own.");
    }
  }
}
