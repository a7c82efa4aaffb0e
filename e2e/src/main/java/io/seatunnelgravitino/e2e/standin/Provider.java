package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/**
 * One catalog of the stand-in, in Gravitino's own JSON. A {@link Rejection} becomes its error
 * answer, any other exception a 500. An object is a table, a topic or a fileset.
 */
public interface Provider {
  /** The provider for a new catalog. */
  static Provider of(String name, Map<String, String> properties) {
    return switch (name) {
      case "jdbc-postgresql" -> new PostgresqlProvider(properties);

      case "jdbc-mysql" -> new MysqlProvider(properties);

      case "kafka" -> new KafkaProvider(properties);
      case "fileset" -> new FilesetProvider(properties);
      case "lakehouse-iceberg" -> new IcebergProvider(properties);

      case "hive" -> new HiveProvider(properties);

      case "lakehouse-generic" -> new GenericProvider();

      default -> throw Rejection.illegal("The stand-in has no provider " + name);
    };
  }

  /** What the paths call an object: table, topic or fileset. */
  default String objectKind() {
    return "table";
  }

  List<String> listSchemas() throws Exception;

  ObjectNode loadSchema(String schema) throws Exception;

  void createSchema(ObjectNode request) throws Exception;

  /** Returns false if there is no such schema. */
  boolean dropSchema(String schema, boolean cascade) throws Exception;

  List<String> list(String schema) throws Exception;

  /** Fields that are left out get Gravitino's empty values. */
  ObjectNode load(String schema, String name) throws Exception;

  /** The answer echoes the request, with whatever this call changed in it. */
  void create(String schema, ObjectNode request) throws Exception;

  /** Applies the {@code updates} of a request and returns the object as it then is. */
  ObjectNode alter(String schema, String name, JsonNode updates) throws Exception;

  /** Returns false if there is no such object. */
  boolean drop(String schema, String name, boolean purge) throws Exception;
}
