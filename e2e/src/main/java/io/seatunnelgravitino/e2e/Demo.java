package io.seatunnelgravitino.e2e;

/** What demo.sh runs. */
public final class Demo {
  private static final String DDL =
      """
      SELECT '  ' || attname || ' ' || format_type(atttypid, atttypmod)
        || CASE WHEN attnotnull THEN ' NOT NULL' ELSE '' END
        || coalesce(' DEFAULT ' || pg_get_expr(adbin, adrelid), '') || ','
        || coalesce('  -- ' || col_description(attrelid, attnum), '')
      FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
      WHERE attrelid = 'orders'::regclass AND attnum > 0 ORDER BY attnum
      """;
  private static final String KEY =
      "SELECT pg_get_constraintdef(oid) FROM pg_constraint"
          + " WHERE conrelid = 'orders'::regclass AND contype = 'p'";

  private Demo() {}

  public static void main(String[] arguments) {
    int status = 0;
    try {
      run();
    } catch (RuntimeException | AssertionError e) {
      e.printStackTrace();
      status = 1;
    }
    // The servers' threads would keep the JVM alive; exiting stops the servers.
    System.exit(status);
  }

  private static void run() {
    System.out.printf(
        "Starting PostgreSQL and SeaTunnel, with %s at %s.%n",
        Suite.gravitino().isReal() ? "Gravitino" : "a stand-in for Gravitino",
        Suite.gravitino().uri());
    DatabaseCatalog postgresql = Suite.postgresql();
    postgresql.database().createSchema("shop");
    new Schema(postgresql, "shop").sql(Example.read("data/orders.sql"));
    Suite.engine();

    System.out.println("\nconfig-examples/data/orders.jsonl:");
    Example.read("data/orders.jsonl").lines().forEach(line -> System.out.println("  " + line));
    System.out.println();
    showPlan("json-file-to-postgresql.conf");
    runJob("json-file-to-postgresql.conf", new Schema(postgresql, "staging"));
    Schema archive = new Schema(postgresql, "archive");
    runJob("postgresql-table-to-table.conf", archive);

    System.out.println("\nThe jobs name no column, URL or password. PostgreSQL now holds:\n");
    System.out.println("CREATE TABLE archive.orders (");
    archive.rows(DDL).forEach(System.out::println);
    System.out.println("  " + archive.row(KEY) + "\n);\n");
    archive
        .rows("SELECT * FROM orders ORDER BY id")
        .forEach(row -> System.out.println("  " + row.replace("|", " | ")));
  }

  private static void showPlan(String file) {
    System.out.println("$ seatunnel-gravitino plan config-examples/" + file);
    System.out.println(Cli.onSuite().run("plan", Example.FOLDER.resolve(file)).assertExit(0).out());
  }

  private static void runJob(String file, Schema target) {
    Example.named(file).run().assertSucceeded();
    System.out.printf(
        "Ran config-examples/%s: %s rows in the new table %s%n",
        file, target.row("SELECT count(*) FROM orders"), target.id("orders"));
  }
}
