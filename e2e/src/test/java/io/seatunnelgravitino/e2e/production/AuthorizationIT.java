package io.seatunnelgravitino.e2e.production;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import io.seatunnelgravitino.e2e.security.Secured;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AuthorizationIT {
  private final Secured site = Secured.site();
  private final Schema from =
      Suite.postgresql()
          .newSchema()
          .sql(
              "CREATE TABLE orders (id int, note text); INSERT INTO orders VALUES (1, 'new'); CREATE TABLE wages (id int)");
  private final Schema to =
      Suite.postgresql().newSchema().sql("CREATE TABLE kept (id int); INSERT INTO kept VALUES (9)");
  private final String target = "pg." + to.name();

  /** May read the orders and use the target schema, beside these grants. */
  private String user(String... grants) {
    Stream<String> least =
        Stream.of(
            "USE_SCHEMA pg." + from.name(),
            "SELECT_TABLE " + from.id("orders"),
            "USE_SCHEMA " + target);
    return site.bearer(
        site.newUser(Stream.concat(least, Stream.of(grants)).toArray(String[]::new)));
  }

  private String job(String user, String sinkId, String sinkOptions) {
    return Secured.copyJob(
        user, from.id("orders"), user + "\n" + sinkOptions + "\nnames = keep", sinkId);
  }

  private JobResult write(String user, String sinkId, String sinkOptions) {
    return site.engine().run(job(user, sinkId, sinkOptions));
  }

  @Test
  void createTableIsEnoughToCreateWriteAndRecreate() {
    String creator = user("CREATE_TABLE " + target);
    write(creator, to.id("made"), "").assertSucceeded();
    write(creator, to.id("made"), "schema_save_mode = RECREATE_SCHEMA").assertSucceeded();
    assertThat(to.rows("SELECT * FROM made")).containsExactly("1|new");

    assertThat(write(creator, to.id("kept"), "data_save_mode = DROP_DATA").assertFailed())
        .contains("GRAVITINO-04", to.id("kept"), "MODIFY_TABLE");
    assertThat(to.rows("SELECT * FROM kept")).containsExactly("9");
  }

  @Test
  void sixteenJobsWithOnlyCreateTableMakeOneTable() {
    String job = job(user("CREATE_TABLE " + target), to.id("made"), "data_save_mode = APPEND_DATA");
    Jobs.run(site.engine(), job, 16, 16);
    assertThat(to.tables()).containsExactly("kept", "made");
    assertThat(to.rows("SELECT * FROM made")).hasSize(16).containsOnly("1|new");
  }

  @Test
  void createSchemaIsEnoughForANewSchema() {
    Schema missing = Suite.postgresql().missingSchema();
    assertThat(write(user(), missing.id("made"), "").assertFailed())
        .contains("GRAVITINO-04", missing.name(), "CREATE_SCHEMA");
    write(user("CREATE_SCHEMA pg"), missing.id("made"), "").assertSucceeded();
    assertThat(missing.rows("SELECT * FROM made")).containsExactly("1|new");
  }

  @Test
  void modifyTableIsEnoughToEmptyAndEvolveButNotToDrop() {
    String modifier = user("MODIFY_TABLE " + to.id("kept"));
    write(modifier, to.id("kept"), "data_save_mode = DROP_DATA").assertSucceeded();
    assertThat(write(modifier, to.id("kept"), "schema_save_mode = RECREATE_SCHEMA").assertFailed())
        .contains("GRAVITINO-04", to.id("kept"), "ownership");
    String creator = user("MODIFY_TABLE " + to.id("kept"), "CREATE_TABLE " + target);
    assertThat(write(creator, to.id("kept"), "schema_save_mode = RECREATE_SCHEMA").assertFailed())
        .contains("GRAVITINO-04", to.id("kept"), "ownership");
    assertThat(to.tables()).containsExactly("kept");
    assertThat(to.rows("SELECT * FROM kept")).containsExactly("1|new");
  }

  @Test
  void aReaderCannotWrite() {
    String reader = user("SELECT_TABLE " + target);
    for (String options :
        List.of(
            "",
            "schema_save_mode = IGNORE",
            "schema_save_mode = RECREATE_SCHEMA",
            "data_save_mode = DROP_DATA",
            "data_save_mode = CUSTOM_PROCESSING, custom_sql = \"DELETE FROM kept\"")) {
      assertThat(write(reader, to.id("kept"), options).assertFailed())
          .as(options)
          .contains(options.contains("IGNORE") ? "GRAVITINO-" : "MODIFY_TABLE", to.id("kept"));
    }
    assertThat(write(reader, to.id("made"), "").assertFailed())
        .contains("GRAVITINO-04", to.id("made"), "CREATE_TABLE");
    assertThat(to.tables()).containsExactly("kept");
    assertThat(to.rows("SELECT * FROM kept")).containsExactly("9");
  }

  @Test
  void aForbiddenTableIsNotReached() throws SQLException {
    String user = user("CREATE_TABLE " + target);
    // A job that touched the table would wait for this lock for ever.
    try (Connection holder = from.catalog().database().connect(from.name())) {
      holder.setAutoCommit(false);
      holder.createStatement().execute("LOCK TABLE wages");
      assertThat(site.copy(user, from.id("wages"), to.id("made")).assertFailed())
          .contains("GRAVITINO-04", from.id("wages"), "SELECT_TABLE");
    }
    assertThat(to.tables()).containsExactly("kept");
  }

  @Test
  void aMisspeltNameIsRefusedWithTheNearOne() {
    String user = user();
    assertThat(site.copy(user, from.id("ordres"), to.id("made")).assertFailed())
        .contains("or it does not exist", "Did you mean orders?");
    assertThat(site.copy(user, "pg." + from.name() + "x.orders", to.id("made")).assertFailed())
        .contains("USE_SCHEMA", "Did you mean " + from.name());
    assertThat(site.copy(user, "pgg.s.orders", to.id("made")).assertFailed())
        .contains("USE_CATALOG", "Did you mean pg?");
  }

  @Test
  void aReaderCannotWriteWhereTheServerIgnoresThePrivilegesParameter() {
    try (Gateway old = Suite.gravitino().newGateway()) {
      old.actAsRelease11();
      String job =
          Secured.copyJob(
              "type_mapping = lossless",
              from.id("orders"),
              "data_save_mode = APPEND_DATA, uri = \"" + old.uri() + "\"",
              to.id("kept"));
      Suite.run(job).assertSucceeded();
      old.denyModify(to.id("kept"));
      assertThat(Suite.run(job).assertFailed()).contains("GRAVITINO-04", "MODIFY_TABLE");
    }
    assertThat(to.rows("SELECT id FROM kept ORDER BY 1")).containsExactly("1", "9");
  }
}
