package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;

/** What Gravitino refuses for Iceberg and Hive alike. */
final class LakeChecks {
  private LakeChecks() {}

  static void table(JsonNode table) {
    name("TABLE", table.path("name").asText());
    table.path("columns").forEach(column -> column(column.path("name").asText(), column));
    Rejection.check(table.path("indexes").isEmpty(), "The catalog does not support indexes");
  }

  static void column(String name, JsonNode column) {
    name("COLUMN", name);
    Rejection.check(!column.hasNonNull("defaultValue"), "No column default value is supported");
  }

  private static void name(String kind, String name) {
    Rejection.check(
        name.matches("\\w[\\w/=-]{0,63}"), "The " + kind + " name '" + name + "' is illegal");
  }

  /** The column that an alter request's update is about. */
  static String fieldOf(JsonNode update) {
    return update.at(update.has("oldFieldName") ? "/oldFieldName/0" : "/fieldName/0").asText();
  }
}
