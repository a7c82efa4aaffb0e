package io.seatunnelgravitino.e2e.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Mysql;
import io.seatunnelgravitino.e2e.database.Postgresql;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Lazy;
import io.seatunnelgravitino.e2e.support.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.postgresql.PGConnection;

/** The databases that tables are copied from. Each is loaded once for all targets. */
public enum Origin {
  POSTGRESQL("postgresql.sql", "pagila-postgresql.sql.gz") {
    /** A database of its own, so that a PostgreSQL target lacks its enums and domains. */
    @Override
    Place load(String script) throws Exception {
      Postgresql database =
          AtExit.close(((Postgresql) Suite.postgresql().database()).newDatabase());
      try (Connection connection = database.connect("public");
          Statement statement = connection.createStatement()) {
        statement.setEscapeProcessing(false);
        Matcher copy = COPY_BLOCK.matcher(script);
        int done = 0;
        for (; copy.find(); done = copy.end()) {
          statement.execute(script.substring(done, copy.start()));
          connection
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyIn(copy.group(1), new StringReader(copy.group(2)));
        }
        statement.execute(script.substring(done));
      }
      return new PostgresqlPlace(
          new Schema(DatabaseCatalog.register(Names.unique("pg"), database), "public"));
    }
  },

  MYSQL("mysql.sql", "sakila-mysql.sql.gz") {
    @Override
    Place load(String script) {
      boolean mariaDb = ((Mysql) Suite.mysql().database()).isMariaDb();
      String recursionLimit = mariaDb ? "max_recursive_iterations" : "cte_max_recursion_depth";
      return new MysqlPlace(
          Suite.mysql().newSchema().sql(script.replace("cte_max_recursion_depth", recursionLimit)));
    }
  };

  /** Names the folder with the two dumps, whose licences keep them out of this project. */
  static final String SAMPLES = "E2E_SAMPLE_DATABASES";

  private static final Pattern COPY_BLOCK =
      Pattern.compile("(?m)^(COPY .* FROM stdin);\\n((?s:.*?))^\\\\\\.$");

  private final Lazy<Place> hardTables;
  private final Lazy<Place> sample;

  Origin(String hardTablesFile, String sampleFile) {
    hardTables = new Lazy<>(() -> load(Build.resource("hard-tables/" + hardTablesFile)));
    sample = new Lazy<>(() -> load(unzip(Path.of(System.getenv(SAMPLES), sampleFile))));
  }

  abstract Place load(String script) throws Exception;

  public Place hardTables() {
    return hardTables.get();
  }

  /** Pagila or Sakila. */
  public Place sample() {
    return sample.get();
  }

  private static String unzip(Path file) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
