package io.seatunnelgravitino.gravitino;

import static io.seatunnelgravitino.gravitino.ScriptedServer.endless;
import static io.seatunnelgravitino.gravitino.ScriptedServer.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.connector.source.SourceTables;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.provider.Metalake;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What only a fresh JVM can show: its heap, and the classes that it loads. */
class SmallJvmTest {
  /** After the uri come schemas to list, and table patterns to describe as a source would. */
  public static void main(String[] arguments) {
    Settings settings = new Settings(Map.of("uri", arguments[0], "metalake", "lake"));
    try (Metalake metalake = new Metalake(settings.server())) {
      for (String schema : List.of(arguments).subList(1, arguments.length)) {
        long start = System.nanoTime();
        try {
          List<?> tables =
              schema.contains(".")
                  ? SourceTables.resolve(metalake, settings.with(Map.of("tables", schema)))
                  : metalake.client().listTables("pg", schema);
          System.out.println(schema + " has " + tables.size());
        } catch (ConnectorException e) {
          System.out.println(
              schema + " " + e.code() + (System.nanoTime() - start < 20e9 ? " soon" : " late"));
        }
      }
    }
  }

  private static String run(String option, ScriptedServer server, String... schemas)
      throws IOException {
    server.on("GET .*/schemas/\\w+", json(200, "{'code':0,'schema':{}}"));
    server.on(
        "GET .*/catalogs/pg",
        json(200, "{'code':0,'catalog':{'type':'relational','provider':'other'}}"));
    List<String> command =
        Lists.newArrayList(
            System.getProperty("java.home") + "/bin/java",
            option,
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            SmallJvmTest.class.getName(),
            server.uri());
    command.addAll(List.of(schemas));
    return new String(
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .start()
            .getInputStream()
            .readAllBytes(),
        UTF_8);
  }

  @Test
  void answersPastALimitAreRefusedIn256Megabytes() throws IOException {
    try (ScriptedServer server = new ScriptedServer()) {
      server.on(".*/many/tables", listOf(100_000));
      server.on(".*/tables/t200", tableOf(1, 200));
      server.on(".*/tables/t900", tableOf(1, 900));
      server.on(".*/objects/tables", endless("[", "{},".repeat(9999), 0));
      server.on(".*/words/tables", endless("[", "\"abcdefghijklmnopqrs\",".repeat(9999), 0));
      server.on(".*/text/tables", endless("\"", "x".repeat(99_999), 0));
      server.on(".*/blank/tables", endless("{}", " ".repeat(99_999), 0));
      server.on(".*/deep/tables", endless("", "[".repeat(999), 0));
      assertThat(
              run(
                      "-Xmx256m",
                      server,
                      "many",
                      "objects",
                      "words",
                      "text",
                      "blank",
                      "deep",
                      "pg.many.*",
                      "pg.s.t200",
                      "pg.s.t900")
                  .lines())
          .contains(
              "many has 100000",
              "objects OVER_LIMIT soon",
              "words OVER_LIMIT soon",
              "text OVER_LIMIT soon",
              "blank OVER_LIMIT soon",
              "deep OVER_LIMIT soon",
              "pg.many.* OVER_LIMIT soon",
              "pg.s.t200 has 1",
              "pg.s.t900 UNCONVERTIBLE soon");
    }
  }

  @Test
  @Tag("full")
  void asManyTablesAsTheLimitAllowsFitIn256Megabytes() throws IOException {
    try (ScriptedServer server = new ScriptedServer()) {
      server.on(".*/tables", listOf(10_000));
      server.on(".*/tables/.+", tableOf(20, 0));
      assertThat(run("-Xmx256m", server, "pg.s.*").lines()).contains("pg.s.* has 10000");
    }
  }

  private static ScriptedServer.Reply listOf(int tables) {
    return json(
        200,
        IntStream.range(0, tables)
            .mapToObj(
                i -> "{'namespace':['lake','pg','s'],'name':'a_table_with_a_long_name_" + i + "'}")
            .collect(Collectors.joining(",", "{'code':0,'identifiers':[", "]}")));
  }

  private static ScriptedServer.Reply tableOf(int columns, int depth) {
    String type = "{'type':'list','elementType':".repeat(depth) + "'integer'" + "}".repeat(depth);
    return json(
        200,
        IntStream.range(0, columns)
            .mapToObj(i -> "{'name':'c" + i + "','type':" + type + "}")
            .collect(Collectors.joining(",", "{'code':0,'table':{'name':'t','columns':[", "]}}")));
  }

  @Test
  void aPlainRequestStartsNeitherTlsNorKerberos() throws IOException {
    try (ScriptedServer server = new ScriptedServer()) {
      server.on(".*/tables", json(200, "{'code':0,'identifiers':[]}"));
      List<String> lines = run("-verbose:class", server, "s").lines().toList();
      assertThat(lines.stream().filter(line -> !line.startsWith("["))).contains("s has 0");
      assertThat(
              lines.stream()
                  .filter(
                      line ->
                          line.matches(".* \\S*(security\\.ssl|SSLContext|krb5|jgss|Kerberos).*")))
          .isEmpty();
    }
  }
}
