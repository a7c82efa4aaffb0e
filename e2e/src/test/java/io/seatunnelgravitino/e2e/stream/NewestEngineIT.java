package io.seatunnelgravitino.e2e.stream;

import static io.seatunnelgravitino.e2e.stream.Streams.option;
import static io.seatunnelgravitino.e2e.stream.Streams.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Topics and files on the newest engine, which has a type of its own for zoned timestamps. */
class NewestEngineIT {
  private final Schema schema = Suite.postgresql().newSchema().sql(Streams.WIDE_TABLE);
  private final String onFiles =
      table(schema, "t") + option("fileset", Fileset.create().id()) + "format = csv";

  @Test
  void everyValueSurvivesATopicAndAFileset() throws IOException {
    SeaTunnelHome home =
        SeaTunnelHome.assemble(SeaTunnelHome.NEWEST, SeaTunnelHome.DRIVERS).install();
    Function<String, JobResult> run = job -> home.runLocal(job, Suite.gravitino().environment());
    String onTopic = table(schema, "t") + option("topic", Topic.create(1).id());
    Suite.run(table(schema, "t"), onTopic).assertSucceeded();
    assertThat(run.apply(Suite.job(onTopic, onFiles)).assertFailed())
        .contains("Put org.apache.seatunnel:connector-kafka");

    // Only the libraries in these are used, so the oldest release's serve.
    Path oldest = Suite.home().path();
    for (String jar :
        List.of(
            "connectors/connector-kafka-%s.jar",
            "lib/seatunnel-hadoop3-3.1.4-uber-%s-optional.jar")) {
      String file = jar.formatted(SeaTunnelHome.OLDEST);
      Files.createLink(home.path().resolve(file), oldest.resolve(file));
    }
    run.apply(Suite.job(onTopic, onFiles)).assertSucceeded();
    run.apply(Suite.job(onFiles, table(schema, "copy"))).assertSucceeded();

    assertThat(schema.rows("SELECT * FROM copy ORDER BY id"))
        .isEqualTo(schema.rows("SELECT * FROM t ORDER BY id"));
  }
}
