package io.seatunnelgravitino.e2e.jobs;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Accounts, and a client that never stops moving money between them and giving them new keys. Each
 * of its transactions is a numbered moment, and it keeps what the tables held then.
 */
final class Bank implements AutoCloseable {
  static final String TABLES =
      "CREATE TABLE account (id int PRIMARY KEY, balance int NOT NULL); CREATE TABLE journal (moment int NOT NULL, amount int NOT NULL)";

  private static final String SUMS =
      "count(*), coalesce(sum(balance), 0), coalesce(sum(CAST(id AS decimal(20)) * balance), 0) FROM account";

  static final String STATE_OF_ACCOUNTS = "SELECT " + SUMS;

  /** Over both tables in one statement, and so as of one moment. */
  static final String STATE =
      "SELECT (SELECT count(*) FROM journal), (SELECT coalesce(sum(amount), 0) FROM journal), "
          + SUMS;

  final Schema schema;
  private final int[] ids;
  private final int[] balances;
  private final List<String> states = Collections.synchronizedList(new ArrayList<>());
  private final CompletableFuture<?> client;
  private volatile boolean closed;
  private long moved;
  private long weighted;

  Bank(DatabaseCatalog database, int accounts, long seed) {
    schema = database.newSchema().sql(TABLES);
    ids = IntStream.rangeClosed(1, accounts).map(n -> 3 * n).toArray();
    balances = IntStream.generate(() -> 100).limit(accounts).toArray();
    for (List<Integer> some : Lists.partition(IntStream.of(ids).boxed().toList(), 20_000)) {
      schema.sql(
          some.stream()
              .map(id -> "(" + id + ", 100)")
              .collect(Collectors.joining(",", "INSERT INTO account VALUES ", "")));
    }
    weighted = 300L * accounts * (accounts + 1) / 2;
    noteState();
    client =
        CompletableFuture.runAsync(
            () -> Unchecked.run(() -> transfer(new Random(seed))),
            task -> new Thread(task).start());
  }

  private void noteState() {
    states.add(
        states.size() + "|" + moved + "|" + ids.length + "|" + 100L * ids.length + "|" + weighted);
  }

  private void transfer(Random random) throws SQLException, InterruptedException {
    try (Connection connection = schema.catalog().database().connect(schema.name());
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      while (!closed) {
        int from = random.nextInt(ids.length);
        int to = (from + ids.length / 2) % ids.length;
        int amount = 1 + random.nextInt(9);
        statement.execute(change(from, -amount, -ids[from]));
        statement.execute(change(to, amount, ids[to]));
        statement.execute("INSERT INTO journal VALUES (%d, %d)".formatted(states.size(), amount));
        moved += amount;
        noteState();
        connection.commit();
        Thread.sleep(4);
      }
    }
  }

  private String change(int account, int amount, int newId) {
    String sql =
        "UPDATE account SET balance = balance + %d, id = %d WHERE id = %d"
            .formatted(amount, newId, ids[account]);
    weighted -= (long) ids[account] * balances[account];
    ids[account] = newId;
    balances[account] += amount;
    weighted += (long) newId * balances[account];
    return sql;
  }

  int now() {
    return states.size() - 1;
  }

  /** {@link #STATE_OF_ACCOUNTS} of rows such as {@code 3|100}. */
  static String stateOfAccounts(List<String> rows) {
    long balances = 0;
    long weighted = 0;
    for (String row : rows) {
      String[] fields = row.split("\\|");
      balances += Long.parseLong(fields[1]);
      weighted += Long.parseLong(fields[0]) * Long.parseLong(fields[1]);
    }
    return rows.size() + "|" + balances + "|" + weighted;
  }

  /**
   * Whether the tables had this state, of either kind, at this moment or a later one. The newest
   * may not be committed yet.
   */
  boolean wasTrueSince(int moment, String state) {
    return IntStream.rangeClosed(Math.max(0, moment - 1), now())
        .mapToObj(states::get)
        .anyMatch(each -> each.equals(state) || each.endsWith("|" + state));
  }

  /** Fails if the client was harmed. */
  @Override
  public void close() {
    closed = true;
    client.join();
  }
}
