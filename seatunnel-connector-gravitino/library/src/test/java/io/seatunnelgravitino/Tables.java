package io.seatunnelgravitino;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.plan.GeneralRules;
import io.seatunnelgravitino.plan.Planner;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.SinkBlock;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.TargetSchema;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Tables for tests, from lines such as {@code id long not null} and {@code n integer = 7}. */
public final class Tables {
  private static final Pattern COLUMN = Pattern.compile("(\\S+) (.+?)( not null)?(?: = (.*))?");

  private Tables() {}

  public static TableDefinition definition(String... columns) {
    return new TableDefinition("t", Arrays.stream(columns).map(Tables::column).toList());
  }

  public static CatalogTable table(String... columns) {
    return table(definition(columns));
  }

  public static CatalogTable table(TableDefinition definition) {
    return new GravitinoTableSchemaConvertor().convert(new TableId("c", "s", "t"), definition);
  }

  private static final ServerConfig NO_SERVER = new ServerConfig("http://127.0.0.1:1", "m");

  /** A source's table that only gives its rows their schema. */
  public static SourceTable source(String... columns) {
    return new SourceTable(
        new TableId("c", "s", "t"), NO_SERVER, definition(columns), table(columns), null);
  }

  /** A sink's table with default settings. */
  public static SinkTable sink(CatalogTable incoming, boolean streaming) {
    return new SinkTable(
        new TableId("c", "s", "t"),
        "c.s.t",
        NO_SERVER,
        new Settings(Map.of()).sinkPolicy(),
        incoming,
        new SinkBlock(1, streaming, List.of()));
  }

  /** The plan for a new table that has the rows' own columns. */
  public static TablePlan plan(TableDefinition rows) {
    return new Planner(new GeneralRules(), new Settings(Map.of()).sinkPolicy())
        .create(new TableId("c", "s", "t"), rows, new Report());
  }

  /** A target that always has the rows' own columns. */
  public static TargetSchema schemaOf(SinkTable table) {
    return new OwnColumns(table);
  }

  private record OwnColumns(SinkTable table) implements TargetSchema {
    @Override
    public TablePlan evolve(TableDefinition rows, List<ColumnEvent> events, List<String> lost) {
      return plan(rows);
    }

    @Override
    public TablePlan evolve() {
      return plan(table.definition());
    }
  }

  private static ColumnDefinition column(String line) {
    Matcher parts = COLUMN.matcher(line);
    assertThat(parts.matches()).isTrue();
    String type = parts.group(2);
    String value = parts.group(4);
    return new ColumnDefinition(
            parts.group(1),
            type.startsWith("@") ? Types.ExternalType.of(type.substring(1)) : TypeNames.parse(type))
        .withOrigin("postgresql", type.replace("@", ""))
        .withNullable(parts.group(3) == null)
        .withDefault(
            value == null
                ? null
                : value.endsWith("()") ? Defaults.fromSql(value) : Defaults.literal(value));
  }

  /** A row value as text that shows what is inside arrays. */
  public static String show(Object value) {
    if (value instanceof SeaTunnelRow row) {
      return show(row.getFields());
    }
    if (value instanceof Object[] values) {
      return Arrays.stream(values).map(Tables::show).toList().toString();
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> show(entry.getKey()) + "=" + show(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
  }
}
