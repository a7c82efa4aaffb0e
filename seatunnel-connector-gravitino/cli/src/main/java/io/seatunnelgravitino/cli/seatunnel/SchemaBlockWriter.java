package io.seatunnelgravitino.cli.seatunnel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.SchemaBlock;
import io.seatunnelgravitino.convert.value.ValueText;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.catalog.ConstraintKey;
import org.apache.seatunnel.api.table.catalog.TableSchema;
import org.apache.seatunnel.api.table.type.SqlType;

/** Writes the {@code schema} block of a stock source. What it cannot express becomes a string. */
public final class SchemaBlockWriter {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private SchemaBlockWriter() {}

  public static byte[] write(TableDefinition table, Place root) {
    Fields.forEach(
        Fields.of(table),
        root,
        (field, place) -> {
          if (field.type() instanceof Types.UnionType
              || field.type() instanceof Types.UnparsedType) {
            place.refuse("SeaTunnel has no " + TypeNames.print(field.type()));
          }
        });
    TableDefinition plain =
        table.mapColumns(column -> column.declaredAs(SchemaBlock.expressible(column.dataType())));
    TableSchema schema =
        new GravitinoTableSchemaConvertor()
            .convert(new TableId("catalog", "schema", "table"), plain)
            .getTableSchema();
    List<String> lines = new ArrayList<>(List.of("schema {"));
    if (table.comment() != null) {
      lines.add("  comment = " + json(table.comment()));
    }
    lines.add("  columns = [");
    for (int i = 0; i < plain.columnList().size(); i++) {
      lines.add("    " + column(schema.getColumns().get(i), plain.columnList().get(i)));
    }
    lines.add("  ]");
    if (schema.getPrimaryKey() != null) {
      String name =
          Objects.toString(schema.getPrimaryKey().getPrimaryKey(), table.name() + "_pkey");
      lines.add(
          "  primaryKey { name = "
              + json(name)
              + ", columnNames = "
              + json(table.primaryKey())
              + " }");
    }
    if (!schema.getConstraintKeys().isEmpty()) {
      lines.add("  constraintKeys = [");
      schema.getConstraintKeys().forEach(key -> lines.add("    " + uniqueKey(key)));
      lines.add("  ]");
    }
    lines.add("}\n");
    return String.join("\n", lines).getBytes(UTF_8);
  }

  private static String column(Column column, ColumnDefinition definition) {
    StringJoiner members = new StringJoiner(", ", "{ ", " }");
    members.add("name = " + json(column.getName()));
    members.add("type = " + SchemaBlock.typeValue(column.getDataType()));
    SqlType kind = column.getDataType().getSqlType();
    if (kind == SqlType.STRING && column.getColumnLength() != null) {
      members.add("columnLength = " + column.getColumnLength());
    }
    if ((kind == SqlType.TIME || kind == SqlType.TIMESTAMP) && column.getScale() != null) {
      members.add("columnScale = " + column.getScale());
    }
    members.add("nullable = " + column.isNullable());
    Object constant = column.getDefaultValue();
    if (constant != null && kind != SqlType.BYTES) {
      boolean bare = constant instanceof Boolean || TypeKinds.isInteger(definition.dataType());
      members.add(
          "defaultValue = "
              + (bare ? constant : json(ValueText.of(definition.dataType()).apply(constant))));
    }
    if (column.getComment() != null) {
      members.add("comment = " + json(column.getComment()));
    }
    return members.toString();
  }

  private static String uniqueKey(ConstraintKey key) {
    List<String> columns =
        key.getColumnNames().stream()
            .map(ConstraintKey.ConstraintKeyColumn::getColumnName)
            .toList();
    String name = Objects.toString(key.getConstraintName(), String.join("_", columns) + "_key");
    return columns.stream()
        .map(column -> "{ columnName = " + json(column) + " }")
        .collect(
            Collectors.joining(
                ", ",
                "{ constraintName = "
                    + json(name)
                    + ", constraintType = UNIQUE_KEY, constraintColumns = [",
                "] }"));
  }

  /** Any JSON value is a HOCON value. */
  private static String json(Object value) {
    return MAPPER.valueToTree(value).toString();
  }
}
