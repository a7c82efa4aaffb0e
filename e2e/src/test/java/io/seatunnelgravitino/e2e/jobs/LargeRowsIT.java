package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.matrix.IcebergPlace;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows of 50 MB, in a process with a heap of 512 MB. */
@Tag("full")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LargeRowsIT {
  private static final String DIGEST =
      "SELECT count(*), md5(string_agg(md5(v), '' ORDER BY id)) FROM t";

  private final Schema from = filled(20, 50);

  private static Schema filled(int rows, int megabytes) {
    return Suite.postgresql()
        .newSchema()
        .sql(
            "CREATE TABLE t (id int PRIMARY KEY, v text); INSERT INTO t SELECT g, repeat(md5(g::text), %d * 31250) FROM generate_series(1, %d) g"
                .formatted(megabytes, rows));
  }

  private static JobResult copy(String source, String sinkId) {
    Map<String, String> environment = new HashMap<>(Suite.gravitino().environment());
    environment.put("_JAVA_OPTIONS", "-Xmx512m");
    return Suite.home()
        .runLocal(
            Suite.job(source, table(sinkId)).replace("BATCH", "BATCH, job.retry.times = 0"),
            environment);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void intoATableThatHasRows(boolean directCopy) {
    Schema to = filled(1, 0);

    copy(table(from.id("t")) + "direct_copy = " + directCopy, to.id("t")).assertSucceeded();

    assertThat(to.row(DIGEST)).isEqualTo(from.row(DIGEST));
  }

  @Test
  void intoIcebergAndBack() {
    String lake = IcebergPlace.missing().id("t");
    Schema back = Suite.postgresql().missingSchema();

    copy(table(from.id("t")), lake).assertSucceeded();
    copy(table(lake), back.id("t")).assertSucceeded();

    assertThat(back.row(DIGEST)).isEqualTo(from.row(DIGEST));
  }

  @Test
  void aRowPastTheLimitIsRefusedWithTheHeapThatItNeeds() {
    assertThat(
            copy(table(filled(1, 100).id("t")), Suite.postgresql().missingSchema().id("t"))
                .assertFailed())
        .contains("GRAVITINO-18", "-Xmx");
  }
}
