package io.seatunnelgravitino.e2e.stream;

import static io.seatunnelgravitino.e2e.stream.Streams.awaitRows;
import static io.seatunnelgravitino.e2e.stream.Streams.option;
import static io.seatunnelgravitino.e2e.stream.Streams.stream;
import static io.seatunnelgravitino.e2e.stream.Streams.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.support.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/** An engine that is built like a tested one, and says that it is another release. */
class UntestedEngineIT {
  private final Schema schema =
      Suite.postgresql()
          .newSchema()
          .sql("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (7)");

  @Test
  void usesNoSideChannelAndLosesNoValue() throws IOException {
    SeaTunnelHome home =
        SeaTunnelHome.assemble(SeaTunnelHome.OLDEST, SeaTunnelHome.DRIVERS).install();
    try (var jar =
        new ZipOutputStream(Files.newOutputStream(home.path().resolve("lib/version.jar")))) {
      jar.putNextEntry(new ZipEntry("zeta.version.properties"));
      jar.write("project.version=2.3.99".getBytes(UTF_8));
    }
    try (Engine engine = Engine.start(home, Suite.gravitino().environment())) {
      assertThat(
              engine
                  .run(Suite.job(table(schema, "t"), table(schema, "batch")))
                  .assertSucceeded()
                  .log())
          .contains("one by one");
      assertThat(schema.rows("SELECT * FROM batch")).containsExactly("7");

      Topic topic = Topic.create(1).send("{'id': 1}");
      String text =
          stream(
              "checkpoint.interval = 300, job.retry.times = 0",
              table(schema, "t") + option("topic", topic.id()),
              table(schema, "copy"));
      Job job = engine.submit(text);
      awaitRows(job, schema, "SELECT * FROM copy", "1");
      Await.until(
          "a checkpoint is stored", Streams.PATIENCE, () -> job.log().contains("notify finished"));
      schema.sql("ALTER TABLE t ADD note text");
      topic.send("{'id': 2, 'note': 'new'}");

      assertThat(job.await().assertFailed())
          .contains("gained the column note", "2.3.99", "--restore");
      awaitRows(job.restore(text), schema, "SELECT * FROM copy ORDER BY id", "1|NULL", "2|new");
    }
  }
}
