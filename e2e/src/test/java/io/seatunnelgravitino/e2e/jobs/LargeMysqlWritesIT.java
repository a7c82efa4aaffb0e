package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.copy;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import org.junit.jupiter.api.Test;

/** Batches that are large enough for MySQL to get them over two connections. */
class LargeMysqlWritesIT {
  private static final int ROWS = 20_000;

  private final Schema from =
      Suite.postgresql()
          .newSchema()
          .sql(
              """
              CREATE TABLE t (id int PRIMARY KEY, parent int, slot int NOT NULL, body text);
              INSERT INTO t SELECT g, nullif(g - 1, 0), g %% 100, repeat(md5(g::text), 3) || E'''\\\\'
              FROM generate_series(1, %d) g"""
                  .formatted(ROWS));
  private final Schema to = Suite.mysql().newSchema();

  private void assertCopied() {
    String all = "SELECT id, parent, slot, body FROM t ORDER BY id";
    assertThat(to.rows(all)).hasSize(ROWS).isEqualTo(from.rows(all));
  }

  @Test
  void arriveWholeOnAFirstRunAndOnARerun() {
    copy(from, to, "").assertSucceeded();
    assertCopied();

    to.sql("UPDATE t SET body = 'stale' WHERE id % 3 = 0; DELETE FROM t WHERE id < 12000");
    copy(from, to, "").assertSucceeded();
    assertCopied();
  }

  @Test
  void keepTheirOrderWhereRowsShareAKey() {
    copy(from, to, "primary_keys = [slot]").assertSucceeded();

    assertThat(to.row("SELECT count(*), min(id) FROM t")).isEqualTo("100|" + (ROWS - 99));
  }

  @Test
  void keepTheirOrderWhereRowsPointToEachOther() {
    to.sql(
        "CREATE TABLE t (id int PRIMARY KEY, parent int, slot int, body longtext, FOREIGN KEY (parent) REFERENCES t (id))");

    copy(from, to, "").assertSucceeded();

    assertCopied();
  }

  @Test
  void stopTheJobWhicheverHalfIsRefused() {
    for (int bad : new int[] {10, ROWS - 10}) {
      to.sql(
          "DROP TABLE IF EXISTS t; CREATE TABLE t (id int PRIMARY KEY, parent int, slot int, body longtext,"
              + " CONSTRAINT not_that CHECK (id <> "
              + bad
              + "))");

      assertThat(copy(from, to, "").assertFailed()).contains("not_that");
    }
  }
}
