package io.seatunnelgravitino.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.seatunnel.common.utils.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretValuesTest {
  @Test
  void anOptionIsReadFromItsFileWhereItIsUsedAndNeverTravels(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("jaas"), "hunter2\n");
    Map<String, Object> block =
        Map.of(
            "kafka.config",
            Map.of("sasl.jaas.config", Map.of("from_file", file.toString()), "acks", 1));
    FlatOptions options = new FlatOptions(block).under("kafka.config");

    assertThat(options.asMap()).isEqualTo(Map.of("sasl.jaas.config", "hunter2", "acks", "1"));
    assertThat(SecretValues.readIn(block))
        .isEqualTo(Map.of("kafka.config", Map.of("sasl.jaas.config", "hunter2", "acks", 1)));
    assertThat(new String(SerializationUtils.serialize(options), UTF_8)).doesNotContain("hunter2");
  }

  @Test
  void aVariableThatIsNotSetIsNamed() {
    FlatOptions options =
        new FlatOptions(Map.of("password", Map.of("from_env", "NO_SUCH_VARIABLE")));

    assertThatThrownBy(() -> options.text("password"))
        .hasMessageContaining("NO_SUCH_VARIABLE is empty or not set");
  }
}
