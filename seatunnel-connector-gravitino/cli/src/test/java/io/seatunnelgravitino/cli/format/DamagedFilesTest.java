package io.seatunnelgravitino.cli.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.TableDefinition;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** This module's tests run in a heap of 256 MB. */
class DamagedFilesTest {
  private static final int DEPTH = 100_000;

  @Test
  void heapIsAsSmallAsPromised() {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(256L << 20);
  }

  @ParameterizedTest
  @EnumSource
  void mutatedFileIsReadOrRefusedInOneLine(Format format) {
    Random random = new Random(format.ordinal());
    int refused = 0;
    for (int seed = 0; seed < 20; seed++) {
      byte[] intact = sample(format, seed);
      for (int round = 0; round < 60; round++) {
        byte[] damaged = intact.clone();
        for (int changes = random.nextInt(3); changes >= 0; changes--) {
          damaged[random.nextInt(damaged.length)] =
              random.nextBoolean()
                  ? (byte) random.nextInt()
                  : intact[random.nextInt(intact.length)];
        }
        try {
          assertThat(Read.of(format, damaged).columns()).isNotEmpty();
        } catch (BadInput e) {
          assertThat(e.getMessage()).startsWith("input").hasLineCount(1);
          assertThat(e.getCause()).as("caught by the last resort only").isNull();
          refused++;
        } catch (ConnectorException e) {
          assertThat(e.code()).isEqualTo(ErrorCode.UNCONVERTIBLE);
        }
      }
    }
    assertThat(refused).isGreaterThan(100);
  }

  @ParameterizedTest
  @EnumSource
  void truncatedFileNamesThePosition(Format format) {
    byte[] intact = sample(format, 3);
    assertThatThrownBy(() -> Read.of(format, Arrays.copyOf(intact, intact.length / 2)))
        .isInstanceOf(BadInput.class)
        .hasMessageMatching("input(:\\d+(:\\d+)?|, byte \\d+): .*");
  }

  @ParameterizedTest
  @EnumSource
  void emptyFileIsRefused(Format format) {
    assertThatThrownBy(() -> Read.of(format, "")).isInstanceOf(BadInput.class);
  }

  static Stream<Arguments> absurd() {
    return Stream.of(
        Arguments.of(Format.SPARK_SQL, "a ", "ARRAY<", DEPTH, "nested more than 64"),
        Arguments.of(Format.SPARK_SQL, "a ", "STRUCT<a:", DEPTH, "nested more than 64"),
        Arguments.of(Format.SPARK_SQL, "a INT DEFAULT ", "(", DEPTH, "expected ')'"),
        Arguments.of(Format.SPARK_SQL, "a STRUCT<", "a INT,", DEPTH, "more than 20000"),
        Arguments.of(Format.SPARK_SQL, "", " ", 5 << 20, "at most 4 MB"),
        Arguments.of(Format.JSONL, "", "{\"a\":", DEPTH, "nested more than 64"),
        Arguments.of(Format.ICEBERG, "{\"fields\":", "[", DEPTH, "nested more than 64"),
        Arguments.of(Format.ICEBERG, "{\"fields\":[", "{},", 3_000_000, "at most 4 MB"),
        Arguments.of(Format.GRAVITINO, "{\"columns\":", "[", DEPTH, "nested more than 64"),
        Arguments.of(Format.SEATUNNEL, "schema { columns = [", "1,", 1_000_000, "more than 600000"),
        Arguments.of(Format.SEATUNNEL, "schema ", "{ a ", DEPTH, "nested more than 64"),
        Arguments.of(
            Format.SEATUNNEL, "schema { fields { a = \"", "map<int,", DEPTH, "nested more"),
        Arguments.of(Format.SEATUNNEL, "schema { columns = [", "1,", 1_000_000, "more than 600000"),
        Arguments.of(Format.SEATUNNEL, "schema {", "a->b = 1\n", 70_000, "more than 2000 uses"),
        Arguments.of(Format.SEATUNNEL, "schema ", "->a", DEPTH, "nested more than 64"));
  }

  @ParameterizedTest
  @MethodSource("absurd")
  void absurdFileIsRefusedQuickly(Format format, String head, String part, int times, String why) {
    String text = head + part.repeat(times);
    assertTimeoutPreemptively(
        Duration.ofSeconds(20),
        () ->
            assertThatThrownBy(() -> Read.of(format, text))
                .isInstanceOf(BadInput.class)
                .hasMessageMatching("input(:\\d+:\\d+|, byte \\d+): .*")
                .hasMessageContaining(why));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "JSONL")
  void deepestAllowedSchemaGoesThrough(Format format) {
    int structs = Place.MAX_DEPTH - 1;
    TableDefinition deep =
        Read.of(Format.SPARK_SQL, "a " + "STRUCT<a:".repeat(structs) + "INT" + ">".repeat(structs))
            .table();
    assertThat(Read.of(format, format.write(deep, new Report())).first().dataType())
        .isEqualTo(deep.columns()[0].dataType());
  }

  private static byte[] sample(Format format, int seed) {
    return format == Format.JSONL
        ? "{\"id\":1,\"at\":\"2024-06-01T12:00:00Z\",\"tags\":[{\"v\":1.5e3}],\"ok\":true}\n"
            .repeat(3)
            .getBytes(UTF_8)
        : format.write(new RandomTables(seed).table(), new Report());
  }
}
