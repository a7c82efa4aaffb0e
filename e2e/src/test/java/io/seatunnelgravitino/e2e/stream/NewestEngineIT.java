package io.seatunnelgravitino.e2e.stream;

import static io.seatunnelgravitino.e2e.stream.Streams.option;
import static io.seatunnelgravitino.e2e.stream.Streams.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Topics and files on the newest engine, which has a type of its own for zoned timestamps. */
class NewestEngineIT {
  private final Schema schema = Suite.postgresql().newSchema().sql(Streams.WIDE_TABLE);
  private final String onFiles =
      table(schema, "t") + option("fileset", Fileset.create().id()) + "format = csv";

  /** Only the libraries in these jars are used, so the oldest release's serve. */
  private static SeaTunnelHome addLibraries(SeaTunnelHome home) throws IOException {
    for (String jar :
        List.of(
            "connectors/connector-kafka-%s.jar",
            "lib/seatunnel-hadoop3-3.1.4-uber-%s-optional.jar")) {
      String file = jar.formatted(SeaTunnelHome.OLDEST);
      Files.createLink(home.path().resolve(file), Suite.home().path().resolve(file));
    }
    return home;
  }

  private static SeaTunnelHome newHome() {
    return SeaTunnelHome.assemble(SeaTunnelHome.NEWEST, SeaTunnelHome.DRIVERS).install();
  }

  @Test
  void aStreamGainsAColumnAndGoesOnFromItsSavepoint() throws IOException {
    schema.sql("CREATE TABLE events (id int)");
    Topic topic = Topic.create(1).send("{'id': 1}");
    String text =
        Streams.stream(
            "checkpoint.interval = 300",
            table(schema, "events") + option("topic", topic.id()),
            table(schema, "copy"));
    String all = "SELECT * FROM copy ORDER BY id";
    try (Engine engine = Engine.start(addLibraries(newHome()), Suite.gravitino().environment())) {
      Job job = engine.submit(text);
      Streams.awaitRows(job, schema, all, "1");
      schema.sql("ALTER TABLE events ADD note text");
      topic.send("{'id': 2, 'note': 'live'}");
      Streams.awaitRows(job, schema, all, "1|NULL", "2|live");
      job.savepoint();

      topic.send("{'id': 3, 'note': 'later'}");
      Streams.awaitRows(job.restore(text), schema, all, "1|NULL", "2|live", "3|later");
    }
  }

  /** The engine gives the writer and the committer of such a sink no shared resources. */
  @Test
  void twoSourcesFillOneFileset() throws IOException {
    schema.sql(
        "CREATE TABLE a (id int); CREATE TABLE b (id int); INSERT INTO a VALUES (1); INSERT INTO b VALUES (2)");
    String files = table(schema, "a") + option("fileset", Fileset.create().id()) + "format = csv\n";
    String job =
        """
        env { job.mode = BATCH }
        source { Gravitino { %s plugin_output = a }
                 Gravitino { %s plugin_output = b } }
        sink { Gravitino { %s plugin_input = [a, b] } }
        """
            .formatted(table(schema, "a"), table(schema, "b"), files);

    addLibraries(newHome()).runLocal(job, Suite.gravitino().environment()).assertSucceeded();

    Suite.run(files, table(schema, "copy")).assertSucceeded();
    assertThat(schema.rows("SELECT * FROM copy ORDER BY id")).containsExactly("1", "2");
  }

  @Test
  void everyValueSurvivesATopicAndAFileset() throws IOException {
    SeaTunnelHome home = newHome();
    Function<String, JobResult> run = job -> home.runLocal(job, Suite.gravitino().environment());
    String onTopic = table(schema, "t") + option("topic", Topic.create(1).id());
    Suite.run(table(schema, "t"), onTopic).assertSucceeded();
    assertThat(run.apply(Suite.job(onTopic, onFiles)).assertFailed())
        .contains("Put org.apache.seatunnel:connector-kafka");

    addLibraries(home);
    run.apply(Suite.job(onTopic, onFiles)).assertSucceeded();
    run.apply(Suite.job(onFiles, table(schema, "copy"))).assertSucceeded();

    assertThat(schema.rows("SELECT * FROM copy ORDER BY id"))
        .isEqualTo(schema.rows("SELECT * FROM t ORDER BY id"));
  }
}
