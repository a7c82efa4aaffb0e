package io.seatunnelgravitino.client;

import static io.seatunnelgravitino.client.ScriptedServer.endless;
import static io.seatunnelgravitino.client.ScriptedServer.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.ConnectorException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What only a fresh JVM can show: its heap, and the classes that it loads. */
class SmallJvmTest {
  /** Lists each schema that is named after the uri. */
  public static void main(String[] arguments) {
    try (GravitinoClient client = new GravitinoClient(new ServerConfig(arguments[0], "lake"))) {
      for (String schema : List.of(arguments).subList(1, arguments.length)) {
        long start = System.nanoTime();
        try {
          System.out.println(schema + " has " + client.listTables("pg", schema).size());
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
      String table = "{'namespace':['lake','pg','many'],'name':'a_table_with_a_rather_long_name'}";
      server.on(
          ".*/many/tables",
          json(200, "{'code':0,'identifiers':[" + (table + ",").repeat(99_999) + table + "]}"));
      server.on(".*/objects/tables", endless("[", "{},".repeat(9999), 0));
      server.on(".*/words/tables", endless("[", "\"abcdefghijklmnopqrs\",".repeat(9999), 0));
      server.on(".*/text/tables", endless("\"", "x".repeat(99_999), 0));
      server.on(".*/blank/tables", endless("{}", " ".repeat(99_999), 0));
      server.on(".*/deep/tables", endless("", "[".repeat(999), 0));
      assertThat(
              run("-Xmx256m", server, "many", "objects", "words", "text", "blank", "deep").lines())
          .contains(
              "many has 100000",
              "objects OVER_LIMIT soon",
              "words OVER_LIMIT soon",
              "text OVER_LIMIT soon",
              "blank OVER_LIMIT soon",
              "deep OVER_LIMIT soon");
    }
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
