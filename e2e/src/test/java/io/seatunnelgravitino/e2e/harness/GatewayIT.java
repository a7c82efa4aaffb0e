package io.seatunnelgravitino.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import io.seatunnelgravitino.e2e.support.Loopback;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GatewayIT {
  private final Schema schema = Suite.postgresql().newSchema().sql("CREATE TABLE t (id int)");
  private final Gateway gateway = Suite.gravitino().newGateway();

  @AfterEach
  void close() {
    gateway.close();
  }

  @Test
  void deniesWritingThenReading() throws Exception {
    assertThat(load("t?privileges=MODIFY_TABLE")).isEqualTo(200);
    gateway.denyModify(schema.id("t"));
    assertThat(load("t?privileges=MODIFY_TABLE")).isEqualTo(403);
    assertThat(load("t")).isEqualTo(200);
    gateway.denyLoad(schema.id("t"));
    assertThat(load("t")).isEqualTo(403);
    assertThat(gateway.requests()).hasSize(4);
  }

  @Test
  void hidesThatATableIsMissing() throws Exception {
    assertThat(load("other")).isEqualTo(404);
    gateway.forbidMissing();
    assertThat(load("other")).isEqualTo(403);
  }

  @Test
  void goesDownAndComesBack() throws Exception {
    gateway.down();
    assertThatThrownBy(() -> load("t")).isInstanceOf(IOException.class);
    gateway.up();
    assertThat(load("t")).isEqualTo(200);
  }

  private int load(String table) throws Exception {
    String path =
        "/api/metalakes/%s/catalogs/pg/schemas/%s/tables/%s"
            .formatted(Suite.gravitino().metalake(), schema.name(), table);
    HttpRequest request = HttpRequest.newBuilder(gateway.uri().resolve(path)).build();
    return Loopback.client().send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
  }
}
