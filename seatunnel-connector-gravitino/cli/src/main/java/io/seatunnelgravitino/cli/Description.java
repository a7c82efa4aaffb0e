package io.seatunnelgravitino.cli;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.cli.output.Result;
import io.seatunnelgravitino.cli.output.TextTable;
import io.seatunnelgravitino.cli.schema.Shown;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.SchemaBlock;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;

/** A table as {@code describe} and {@code import} show it. */
record Description(
    String table,
    @Nullable String comment,
    List<Row> columns,
    List<String> primaryKey,
    List<List<String>> uniqueKeys,
    List<String> partitioning,
    List<String> notes)
    implements Result {

  /** The SeaTunnel type is null for a column that a job would refuse. */
  record Row(
      String name,
      String gravitinoType,
      @Nullable String seatunnelType,
      @Nullable String databaseType,
      boolean nullable,
      boolean autoIncrement,
      @Nullable String defaultValue,
      @Nullable String comment) {}

  static Description of(String name, TableDefinition table, List<String> knownNotes) {
    List<String> notes = new ArrayList<>(knownNotes);
    List<Row> rows = new ArrayList<>();
    for (ColumnDefinition column : table.columnList()) {
      rows.add(
          new Row(
              column.name(),
              TypeNames.print(column.dataType()),
              seatunnelType(column, notes),
              column.nativeType(),
              column.nullable(),
              column.autoIncrement(),
              Shown.defaultOf(column),
              column.comment()));
    }
    return new Description(
        name,
        table.comment(),
        rows,
        table.primaryKey(),
        Shown.uniqueKeys(table),
        Shown.partitioning(table),
        notes);
  }

  /** Converts each column alone, so that one which is refused does not hide the others. */
  private static @Nullable String seatunnelType(ColumnDefinition column, List<String> notes) {
    TableId id = new TableId("c", "s", "t");
    try {
      CatalogTable converted =
          new GravitinoTableSchemaConvertor()
              .convert(id, new TableDefinition("t", List.of(column)));
      return SchemaBlock.typeName(converted.getSeaTunnelRowType().getFieldType(0));
    } catch (ConnectorException e) {
      e.findings().forEach(finding -> notes.add("a job refuses " + finding.withoutSubject()));
      return null;
    }
  }

  @Override
  public List<String> lines() {
    TextTable text =
        new TextTable("COLUMN", "GRAVITINO", "SEATUNNEL", "DATABASE", "NULL", "DEFAULT", "COMMENT");
    for (Row row : columns) {
      text.row(
          row.name(),
          row.gravitinoType(),
          Objects.toString(row.seatunnelType(), "(refused)"),
          Shown.brief(row.databaseType()),
          row.nullable() ? "yes" : "no",
          row.autoIncrement() ? "auto-increment" : row.defaultValue(),
          row.comment());
    }
    List<String> lines = Lists.newArrayList(comment == null ? table : table + ": " + comment, "");
    lines.addAll(text.lines());
    List<String> shape = Shown.shape(primaryKey, uniqueKeys, partitioning);
    if (!shape.isEmpty()) {
      lines.add("");
      lines.addAll(shape);
    }
    lines.addAll(Result.section("Notes", notes));
    return lines;
  }
}
