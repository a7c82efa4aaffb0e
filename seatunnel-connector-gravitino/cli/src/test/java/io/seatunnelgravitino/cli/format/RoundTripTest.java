package io.seatunnelgravitino.cli.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.cli.schema.FieldPath;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.cli.schema.Shown;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.TableJson;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.gravitino.rel.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What comes back from a format is equal, or the loss was reported. */
class RoundTripTest {
  private static final int TABLES = 150;

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "JSONL")
  void whatComesBackIsEqualOrWasReported(Format format) {
    for (int seed = 0; seed < TABLES; seed++) {
      TableDefinition table = new RandomTables(seed).table();
      Report report = new Report();
      TableDefinition back = Read.of(format, format.write(table, report)).table();
      List<String> notes = report.notes();
      String context = format + ", seed " + seed + ": " + notes;

      assertThat(names(back)).as(context).isEqualTo(names(table));
      for (int i = 0; i < table.columns().length; i++) {
        Column sent = table.columns()[i];
        Column returned = back.columns()[i];
        String mention = "column " + FieldPath.ROOT.child(sent.name());
        boolean reported =
            notes.stream().anyMatch(n -> n.contains(mention + ":") || n.contains(mention + "."));
        if (!json(table).get(i).equals(json(back).get(i))) {
          assertThat(reported).as(context + " " + sent.name()).isTrue();
        }
        assertThat(returned.nullable() || !sent.nullable()).as(context).isTrue();
      }
      equalOrMentioned(table.primaryKey(), back.primaryKey(), "primary key", context);
      equalOrMentioned(Shown.uniqueKeys(table), Shown.uniqueKeys(back), "unique key", context);
      equalOrMentioned(
          Shown.partitioning(table), Shown.partitioning(back), "partitioning", context);
      equalOrMentioned(table.comment(), back.comment(), "table's comment", context);
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "JSONL")
  void secondTripLosesNothing(Format format) {
    for (int seed = 0; seed < TABLES; seed++) {
      TableDefinition once = trip(format, new RandomTables(seed).table());
      assertThat(json(trip(format, once))).as("seed " + seed).isEqualTo(json(once));
    }
  }

  @Test
  void gravitinoFormatLosesNothing() {
    for (int seed = 0; seed < TABLES; seed++) {
      Report report = new Report();
      Format.GRAVITINO.write(new RandomTables(seed).table(), report);
      assertThat(report.notes()).as("seed " + seed).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "JSONL")
  void whatIsWrittenIsRecognizedWithoutItsName(Format format) {
    byte[] written = format.write(new RandomTables(1).table(), new Report());
    assertThat(Format.of(new SchemaFile("x", com.google.common.io.ByteSource.wrap(written))))
        .isEqualTo(format);
  }

  private static TableDefinition trip(Format format, TableDefinition table) {
    return Read.of(format, format.write(table, new Report())).table();
  }

  private static JsonNode json(TableDefinition table) {
    return TableJson.write(table).get("columns");
  }

  private static void equalOrMentioned(Object sent, Object returned, String what, String context) {
    if (!Objects.equals(sent, returned)) {
      assertThat(context).contains(what);
    }
  }

  private static List<String> names(TableDefinition table) {
    return Arrays.stream(table.columns()).map(Column::name).toList();
  }
}
