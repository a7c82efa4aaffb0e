package io.seatunnelgravitino.e2e.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A call to the stand-in, with the decoded segments of its path. */
record Request(String method, List<String> path, String query, ObjectNode body) {
  private static final Set<String> TABLE_FIELDS =
      Set.of(
          "name",
          "comment",
          "columns",
          "properties",
          "sortOrders",
          "distribution",
          "partitioning",
          "indexes");
  private static final Set<String> COLUMN_FIELDS =
      Set.of("name", "type", "comment", "nullable", "autoIncrement", "defaultValue");

  static Request of(HttpExchange exchange) throws IOException {
    URI uri = exchange.getRequestURI();
    List<String> path =
        Stream.of(uri.getRawPath().split("/"))
            .filter(segment -> !segment.isEmpty())
            // The server takes ";" to start matrix parameters, and "+" for itself.
            .map(segment -> segment.replaceAll(";.*", "").replace("+", "%2B"))
            .map(segment -> URLDecoder.decode(segment, UTF_8))
            .toList();
    try {
      JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody());
      return new Request(
          exchange.getRequestMethod(),
          path,
          Objects.toString(uri.getQuery(), ""),
          body instanceof ObjectNode object ? object : Json.object());
    } catch (JsonProcessingException e) {
      throw malformed();
    }
  }

  /** The method and the path with a star for each name, such as {@code GET catalogs * schemas}. */
  String shape(int from) {
    StringJoiner shape = new StringJoiner(" ").add(method);
    for (int i = from; i < path.size(); i++) {
      shape.add((i - from) % 2 == 0 ? path.get(i) : "*");
    }
    return shape.toString();
  }

  boolean flag(String name) {
    return List.of(query.split("&")).contains(name + "=true");
  }

  String name() {
    return body.path("name").asText();
  }

  void rejectMalformedTable() {
    requireKnown(body, TABLE_FIELDS);
    for (JsonNode column : body.path("columns")) {
      requireKnown(column, COLUMN_FIELDS);
      JsonNode literal = column.at("/defaultValue/value");
      if (!column.has("type")
          || TypeName.of(column.get("type")).isOversizedDecimal()
          || !(literal.isMissingNode() || literal.isTextual())) {
        throw malformed();
      }
    }
  }

  private static void requireKnown(JsonNode object, Set<String> known) {
    if (!known.containsAll(Json.strings(object).keySet())) {
      throw malformed();
    }
  }

  private static Rejection malformed() {
    return Rejection.illegal("Malformed json request");
  }
}
