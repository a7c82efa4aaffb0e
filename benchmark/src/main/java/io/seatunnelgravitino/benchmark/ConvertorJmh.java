package io.seatunnelgravitino.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.gravitino.TableJson;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableId;
import java.io.IOException;
import java.util.List;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** From the bytes of Gravitino's answer to a {@code CatalogTable}, and to a bare JSON tree. */
@State(Scope.Benchmark)
public class ConvertorJmh {
  private static final ObjectMapper JACKSON = new ObjectMapper();
  private static final TableId ID = new TableId("pg", "shop", "orders");
  private static final List<String> TYPES =
      List.of(
          "long",
          "integer",
          "varchar(40)",
          "decimal(12,2)",
          "timestamp(6)",
          "string",
          "double",
          "boolean",
          "date",
          "timestamp_tz(6)");

  @Param("20")
  public int columns;

  /** The levels of structs in each column. */
  @Param("0")
  public int depth;

  private final GravitinoTableSchemaConvertor convertor = new GravitinoTableSchemaConvertor();
  private byte[] answer = {};

  @Setup
  public void writeAnswer() throws IOException {
    ObjectNode root = JACKSON.createObjectNode().put("code", 0);
    ObjectNode table = root.putObject("table").put("name", "orders").put("comment", "All orders");
    ArrayNode list = table.putArray("columns");
    for (int i = 0; i < columns; i++) {
      ObjectNode column = list.addObject().put("name", "column_" + i).set("type", type(i, depth));
      if (i % 4 == 0) {
        column.put("comment", "What column " + i + " holds");
      }
      column.put("nullable", i > 0).put("autoIncrement", false);
    }
    table.putObject("properties");
    table.putObject("audit").put("creator", "anonymous").put("createTime", "2027-01-01T00:00:00Z");
    table.putObject("distribution").put("strategy", "none").put("number", 0).putArray("funcArgs");
    table.putArray("sortOrders");
    table.putArray("partitioning");
    ObjectNode key = table.putArray("indexes").addObject();
    key.put("indexType", "PRIMARY_KEY").put("name", "orders_pkey");
    key.putArray("fieldNames").addArray().add("column_0");
    answer = JACKSON.writeValueAsBytes(root);
    NoResult.unlessEqual(columns, toCatalogTable().getTableSchema().getColumns().size());
  }

  private static JsonNode type(int position, int levels) {
    if (levels == 0) {
      return JACKSON.getNodeFactory().textNode(TYPES.get(position % TYPES.size()));
    }
    ObjectNode struct = JACKSON.createObjectNode().put("type", "struct");
    ArrayNode fields = struct.putArray("fields");
    fields.addObject().put("name", "leaf").put("nullable", true).set("type", type(levels, 0));
    fields
        .addObject()
        .put("name", "next")
        .put("nullable", true)
        .set("type", type(position, levels - 1));
    return struct;
  }

  @Benchmark
  public JsonNode readTree() throws IOException {
    return JACKSON.readTree(answer);
  }

  @Benchmark
  public CatalogTable toCatalogTable() {
    return convertor.convert(ID, TableJson.read(Json.parse(answer).path("table")));
  }
}
