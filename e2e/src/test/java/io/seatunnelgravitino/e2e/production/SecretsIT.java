package io.seatunnelgravitino.e2e.production;

import static io.seatunnelgravitino.e2e.security.Secured.ETL;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Cli;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.security.Secured;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Names;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SecretsIT {
  private final Schema schema = Suite.postgresql().newSchema();

  @Test
  void plantedSecretsTurnUpNowhere() throws IOException {
    Secured site = Secured.site();
    Engine engine = site.engine();
    schema.sql(
        "CREATE TABLE a (id int); INSERT INTO a VALUES (1); CREATE TABLE strict (id int CHECK (id < 0))");
    Map<String, String> places = new TreeMap<>();
    String basic = Secured.basic(ETL);
    engine
        .run(
            Secured.copyJob(
                site.clientCredentials(), schema.id("a"), site.bearer(ETL), schema.id("b")))
        .assertSucceeded();
    places.put(
        "error on a worker", site.copy(basic, schema.id("a"), schema.id("strict")).assertFailed());
    places.put(
        "error of a login",
        site.copy(basic.replace("PLANTED", "PLANTED-wrong"), schema.id("a"), schema.id("b"))
            .assertFailed());
    try (Job stream = engine.submit(Jobs.trickle(basic + ", table = \"" + schema.id("c") + "\""))) {
      Jobs.awaitMoreRows(schema, "c");
      places.put("running jobs", rest(engine, "running-jobs"));
      places.put("metrics", stream.metrics());
      stream.savepoint();
    }
    places.put("finished jobs", rest(engine, "finished-jobs"));
    places.put(
        "table properties",
        Suite.gravitino()
            .get("/catalogs/pg/schemas/" + schema.name() + "/tables/b")
            .ok()
            .toString());

    Cli cli = new Cli(Cli.onSuite().environment());
    for (Map.Entry<String, String> variable : site.environment().entrySet()) {
      cli = cli.with(variable.getKey(), variable.getValue());
    }
    // The two blocks log in differently, so the second must not borrow the first one's client.
    String wrong = basic.replace("PLANTED", "PLANTED-wrong");
    places.put(
        "plan",
        cli.run(
                "plan",
                Cli.file("job.conf", Secured.copyJob(basic, schema.id("a"), basic, schema.id("d"))))
            .assertExit(0)
            .toString());
    places.put(
        "failed plan",
        cli.run(
                "plan",
                "--stacktrace",
                Cli.file("job.conf", Secured.copyJob(basic, schema.id("a"), wrong, schema.id("d"))))
            .assertExit(1)
            .toString());

    try (Stream<Path> files = Files.walk(engine.directory())) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(path -> !path.toString().endsWith(".conf"))
              .toList()) {
        places.put(file.toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    assertThat(places.keySet()).anyMatch(name -> name.contains("/checkpoints/"));
    assertThat(places.values()).anyMatch(text -> text.contains(" DEBUG "));
    assertThat(places.get("running jobs")).contains("RUNNING");
    assertThat(places.get("finished jobs")).contains("GRAVITINO-10");

    Set<String> secrets = new HashSet<>(site.tokens().issued());
    secrets.addAll(
        List.of(
            "PLANTED",
            ETL.basicCredentials(),
            schema.catalog().database().catalogProperties().get("jdbc-password")));
    places.forEach(
        (place, text) ->
            assertThat(text.lines().filter(line -> secrets.stream().anyMatch(line::contains)))
                .as(place)
                .isEmpty());
  }

  private static String rest(Engine engine, String path) {
    HttpRequest request = HttpRequest.newBuilder(engine.restUri().resolve(path)).build();
    return Unchecked.get(
            () -> Loopback.client().send(request, HttpResponse.BodyHandlers.ofString()))
        .body();
  }

  @Test
  void aRotatedPasswordIsPickedUpWhenTheEngineRestartsAJob() {
    String role = Names.unique("rotated");
    schema.sql(
        "CREATE ROLE %1$s LOGIN PASSWORD 'first'; GRANT ALL ON SCHEMA %2$s TO %1$s"
            .formatted(role, schema.name()));
    Map<String, String> properties = new HashMap<>(schema.catalog().database().catalogProperties());
    properties.putAll(Map.of("jdbc-user", role, "jdbc-password", "first"));
    Suite.gravitino().createCatalog(role, "relational", "jdbc-postgresql", properties);
    try (Job stream =
        Suite.engine().submit(Jobs.trickle("table = \"%s.%s.t\"".formatted(role, schema.name())))) {
      Jobs.awaitMoreRows(schema, "t");
      schema.sql("ALTER ROLE " + role + " PASSWORD 'second'");
      Suite.gravitino()
          .call(
              "PUT",
              "/catalogs/" + role,
              "{\"updates\": [{\"@type\": \"setProperty\", \"property\": \"jdbc-password\", \"value\": \"second\"}]}")
          .ok();
      assertThat(
              schema.rows(
                  "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = '"
                      + role
                      + "'"))
          .contains("t");
      Jobs.awaitMoreRows(schema, "t");
      assertThat(stream.status()).isEqualTo("RUNNING");
    } finally {
      schema.sql("DROP OWNED BY %1$s; DROP ROLE %1$s".formatted(role));
    }
  }
}
