package io.seatunnelgravitino.gravitino;

import com.google.common.collect.ImmutableMap;
import java.util.Map;

/** Says which privilege a refused request likely lacked, as Gravitino's refusal does not. */
final class Privileges {
  private static final String OR_MISSING = ", or it does not exist";

  /** Patterns of "METHOD path". The first that matches the request counts. */
  private static final Map<String, String> NEEDED =
      ImmutableMap.<String, String>builder()
          .put("GET .*/tables/[^/]+\\?privileges=.*", "MODIFY_TABLE on the table" + OR_MISSING)
          .put("GET .*/tables/[^/]+", "SELECT_TABLE on the table" + OR_MISSING)
          .put("PUT .*/tables/[^/]+", "MODIFY_TABLE on the table")
          .put("DELETE .*", "ownership of it")
          .put(
              "POST .*/schemas/[^/]+/tables",
              "CREATE_TABLE on the schema, or MODIFY_TABLE on the table if that exists")
          .put(
              "GET .*/schemas/[^/]+/topics/[^/]+",
              "CONSUME_TOPIC or PRODUCE_TOPIC on the topic" + OR_MISSING)
          .put(
              "GET .*/schemas/[^/]+/filesets/[^/]+",
              "READ_FILESET or WRITE_FILESET on the fileset" + OR_MISSING)
          .put(
              "GET .*/catalogs/[^/]+/schemas/.+",
              "USE_SCHEMA on the schema" + OR_MISSING + " (making it takes CREATE_SCHEMA)")
          .put("POST .*/schemas", "CREATE_SCHEMA on the catalog")
          .put("GET .*/catalogs?/.+", "USE_CATALOG on the catalog" + OR_MISSING)
          .build();

  private Privileges() {}

  static String advice(String method, String path) {
    String needed =
        NEEDED.entrySet().stream()
            .filter(entry -> (method + " " + path).matches(entry.getKey()))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse("membership of the metalake" + OR_MISSING);
    return "The user likely lacks " + needed + ".";
  }
}
