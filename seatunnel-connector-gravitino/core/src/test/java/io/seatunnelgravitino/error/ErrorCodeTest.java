package io.seatunnelgravitino.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ErrorCodeTest {
  @Test
  void everyCodeIsUniqueAndDocumented() throws IOException {
    assertThat(ErrorCode.values()).extracting(ErrorCode::getCode).doesNotHaveDuplicates();
    List<String> documented =
        Pattern.compile("(?m)^\\| `(GRAVITINO-\\d+)` \\| (.+?) \\| \\S")
            .matcher(Files.readString(Path.of("../../docs/errors.md")))
            .results()
            .map(row -> row.group(1) + " " + row.group(2))
            .toList();
    assertThat(documented)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(ErrorCode.values())
                .map(code -> code.getCode() + " " + code.getDescription())
                .toList());
  }
}
