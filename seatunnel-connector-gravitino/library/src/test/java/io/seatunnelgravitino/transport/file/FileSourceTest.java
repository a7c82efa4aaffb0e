package io.seatunnelgravitino.transport.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.LocalEngine;
import io.seatunnelgravitino.Tables;
import io.seatunnelgravitino.runtime.source.GravitinoSource;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.FormatOptions;
import io.seatunnelgravitino.transport.format.RecordType;
import io.seatunnelgravitino.transport.format.TextCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourceTest {
  private static final int ROWS_PER_FILE = 2_500;

  @TempDir Path folder;

  @BeforeEach
  void writeTwoFilesWithBadRecordsInBetween() throws IOException {
    for (int file = 0; file < 2; file++) {
      Files.write(
          folder.resolve(file + ".csv"),
          Stream.concat(
                  Stream.of("n"),
                  IntStream.range(file * ROWS_PER_FILE, (file + 1) * ROWS_PER_FILE)
                      .mapToObj(n -> n % 7 == 0 ? "bad\n" + n : "" + n))
              .toList());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2_000, 2_500, 2_501, 5_000})
  void neitherLosesNorRepeatsARowOnRestore(int rowsBefore) throws Exception {
    var first = new LocalEngine<>(source()).read(rowsBefore);
    Files.writeString(folder.resolve("late.csv"), "n\n-1");
    var second = first.restored().read(1);

    assertThat(
            Stream.of(first.rows, second.rows, second.restored().readAll())
                .flatMap(List::stream)
                .map(row -> row.getField(0)))
        .isEqualTo(IntStream.range(0, 2 * ROWS_PER_FILE).boxed().toList());
  }

  @Test
  void refusesToGoOnInAFileThatHasChanged() throws Exception {
    var first = new LocalEngine<>(source()).read(1);
    Files.writeString(folder.resolve("0.csv"), "n\n1");

    assertThatThrownBy(() -> first.restored().readAll())
        .hasMessageContainingAll("GRAVITINO-15", "0.csv has changed");
  }

  /** The engine would restart a job whose source says, after a savepoint, that it has ended. */
  @Test
  void aPollThatBeganBeforeASavepointReadsNothing() throws Exception {
    var engine = new LocalEngine<>(source()).read(1);
    int before = engine.rows.size();

    engine.checkpoint();

    assertThat(engine.poll()).isFalse();
    assertThat(engine.rows).hasSize(before);
  }

  @Test
  void checkpointsBetweenAllPollsLeaveSomeToRead() throws Exception {
    var engine = new LocalEngine<>(source());
    for (int polls = 0; polls < 100 && !engine.poll(); polls++) {
      engine.checkpoint();
    }

    assertThat(engine.rows).hasSize(2 * ROWS_PER_FILE);
  }

  /** The engine sleeps after each poll that has no row. */
  @Test
  void aRestorePassesOverTheRecordsThatAreDoneInOnePoll() throws Exception {
    var restored = new LocalEngine<>(source()).read(1_500).restored();

    restored.poll();

    assertThat(restored.rows).isNotEmpty();
  }

  private GravitinoSource source() {
    SourceTable table = Tables.source("n integer");
    FormatOptions options = new FormatOptions(Map.of());
    return new GravitinoSource(
        List.of(table),
        new FileSource(
            Location.of("file:" + folder, Map::of),
            Pattern.compile(".*"),
            new TextCodec(Format.CSV, options),
            new RecordType(table.produced(), options, true),
            false),
        true);
  }
}
