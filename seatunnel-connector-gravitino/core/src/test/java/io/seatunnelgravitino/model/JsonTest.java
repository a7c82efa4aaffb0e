package io.seatunnelgravitino.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  private static final ObjectMapper JACKSON = new ObjectMapper();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "[[], {}, null, true, false, \"\"]",
        "{\"a\\\"\\n\": {\"b\": [1, -2.5, 1e300, 9007199254740993, 123456789012345678901234567890]}, \"é\": \"😀\\u0000\"}"
      })
  void readsAndWritesAsJacksonsMapperDoes(String text) throws IOException {
    JsonNode read = Json.parse(text.getBytes(UTF_8));

    assertThat(new String(Json.bytes(read), UTF_8))
        .isEqualTo(JACKSON.writeValueAsString(JACKSON.readTree(text)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{", "[1,", "{\"a\":", "{\"a\": [}", "<html>"})
  void refusesWhatIsCutOffOrNoJson(String text) {
    assertThatThrownBy(() -> Json.parse(text.getBytes(UTF_8)))
        .hasCauseInstanceOf(JsonProcessingException.class);
  }
}
