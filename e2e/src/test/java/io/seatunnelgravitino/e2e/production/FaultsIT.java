package io.seatunnelgravitino.e2e.production;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.gravitino.Fault;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import io.seatunnelgravitino.e2e.security.Secured;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FaultsIT {
  private final Schema from =
      Suite.postgresql()
          .newSchema()
          .sql("CREATE TABLE orders (id int, note text); INSERT INTO orders VALUES (1, 'a')");
  private final Gateway gateway = Suite.gravitino().newGateway();

  @AfterEach
  void close() {
    gateway.close();
  }

  private JobResult copy(String sinkId, String options) {
    String server = "uri = \"" + gateway.uri() + "/api/\", request_timeout = 1";
    return Suite.run(Secured.copyJob(server, from.id("orders"), server + options, sinkId));
  }

  private List<String> writes() {
    return gateway.requests().stream()
        .map(request -> request.split(" ")[0])
        .filter(verb -> !verb.equals("GET"))
        .toList();
  }

  @ParameterizedTest
  @EnumSource(Fault.class)
  void aJobThatCreatesItsSchemaAndTableGetsOverAFaultInEachKindOfCall(Fault fault) {
    Schema to = Suite.postgresql().missingSchema();
    for (String request : List.of("GET .*/tables/orders", "POST .*/schemas", "POST .*/tables")) {
      gateway.failOnce(request, fault);
    }
    copy(to.id("t"), "").assertSucceeded();
    assertThat(to.rows("SELECT * FROM t")).containsExactly("1|a");
    assertThat(writes()).hasSize(fault.reachesGravitino() ? 2 : 4);
  }

  @ParameterizedTest
  @EnumSource(names = {"LOST_REQUEST", "LOST_ANSWER"})
  void aColumnIsAddedOnce(Fault fault) {
    from.sql("CREATE TABLE t (id int)");
    gateway.failOnce("PUT .*", fault);
    copy(from.id("t"), "").assertSucceeded();
    assertThat(from.rows("SELECT * FROM t")).containsExactly("1|a");
    assertThat(writes()).hasSize(fault.reachesGravitino() ? 1 : 2);
  }

  @Test
  void aDropWhoseAnswerIsLostIsNotRepeated() {
    from.sql("CREATE TABLE t (old int)");
    gateway.failOnce("DELETE .*", Fault.LOST_ANSWER);
    // Only a stream has Gravitino drop a database's table.
    String server = "uri = \"" + gateway.uri() + "\", request_timeout = 1";
    Suite.run(
            Secured.copyJob(
                    server,
                    from.id("orders"),
                    server + ", schema_save_mode = RECREATE_SCHEMA",
                    from.id("t"))
                .replace("BATCH", "STREAMING"))
        .assertSucceeded();
    assertThat(from.rows("SELECT * FROM t")).containsExactly("1|a");
    assertThat(writes()).containsExactly("DELETE", "POST");
  }

  @Test
  void sixteenJobsMakeOneSchemaAndOneTable() {
    Schema to = Suite.mysql().missingSchema();
    Jobs.run(
        Suite.engine(),
        Suite.job(
            "table = \"" + from.id("orders") + "\"",
            "table = \"" + to.id("t") + "\", data_save_mode = APPEND_DATA"),
        16,
        16);
    assertThat(to.tables()).containsExactly("t");
    assertThat(to.rows("SELECT * FROM t")).hasSize(16).containsOnly("1|a");
  }

  @Test
  void aWrongNameFailsWithinSecondsAndSaysWhich() {
    String table = "table = \"" + from.id("orders") + "\"";
    String metalake = Suite.gravitino().metalake();
    Suite.engine();
    gateway.down();
    Map.of(
            table + ", uri = \"" + gateway.uri() + "\"",
            "no answer from " + gateway.uri() + ".*Check uri",
            table + ", uri = \"" + Suite.gravitino().uri() + "/api/api/v1\"",
            "is not Gravitino's.*Check uri",
            table + ", metalake = " + metalake + "x",
            "no metalake " + metalake + "x.*Did you mean " + metalake,
            table.replace("pg.", "pgg."),
            "no catalog pgg.*Did you mean pg\\?",
            table.replace(".orders", "x.orders"),
            "no schema.*Did you mean " + from.name(),
            table.replace("orders", "ordres"),
            "no table.*Did you mean orders")
        .forEach(
            (source, message) -> {
              Instant start = Instant.now();
              assertThat(Suite.run(source, "table = \"" + from.id("t") + "\"").assertFailed())
                  .containsPattern(message);
              assertThat(Duration.between(start, Instant.now())).isLessThan(Duration.ofSeconds(10));
            });
  }
}
