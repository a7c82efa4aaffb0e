package io.seatunnelgravitino.e2e.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.gravitino.Gravitino;
import io.seatunnelgravitino.e2e.standin.Json;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Holds the stand-in to what Gravitino 1.3.0 answered for topics and filesets, in all that we read.
 */
class StreamContractIT {
  private static final List<String> COMPARED =
      List.of(
          "/code",
          "/type",
          "/topic/name",
          "/fileset/name",
          "/fileset/storageLocations",
          "/fileset/properties");

  @Test
  void topicsAnswerAsRecorded() {
    Topic.broker();
    replay(
        "kafka", "create-topic", "create-existing", "load-topic", "load-missing", "create-schema");
  }

  @Test
  void filesetsAnswerAsRecorded() {
    replay(
        "fileset",
        "create-managed",
        "load-managed",
        "create-multi-location",
        "load-multi-location",
        "load-missing");
  }

  private static void replay(String folder, String... names) {
    for (String name : names) {
      String text =
          Build.resource("recordings/" + folder + "/" + name + ".json")
              .replace("/warehouse/files", Fileset.root().toString());
      JsonNode recording = Unchecked.get(() -> Json.MAPPER.readTree(text));
      JsonNode request = recording.path("request");
      String path = request.path("path").asText().replace("/api/metalakes/lake", "");

      Gravitino.Answer answer =
          request.has("body")
              ? Suite.gravitino()
                  .call(request.path("method").asText(), path, request.path("body").toString())
              : Suite.gravitino().get(path);

      assertThat(answer.status()).as(name).isEqualTo(recording.at("/response/status").asInt());
      for (String field : COMPARED) {
        assertThat(answer.body().at(field))
            .as(name + field)
            .isEqualTo(recording.at("/response/body" + field));
      }
    }
  }
}
