package io.seatunnelgravitino.mysql;

import com.fasterxml.jackson.core.JsonParser;
import com.google.common.collect.Iterables;
import io.seatunnelgravitino.jdbc.Sql;
import io.seatunnelgravitino.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON document with numbers so long that MySQL might round them as it parses the text. */
final class JsonNumbers {
  private static final Pattern LONG_NUMBER = Pattern.compile("\\d[\\d.]{15}");
  private static final int NUMBERS_PER_QUERY = 10_000;

  private final String column;
  private final String document;

  private JsonNumbers(String column, String document) {
    this.column = column;
    this.document = document;
  }

  /** The document itself if it is in no danger. */
  static Object watch(String column, String document) {
    return LONG_NUMBER.matcher(document).find() ? new JsonNumbers(column, document) : document;
  }

  /** Has the server parse the long numbers among the values, and compares what it prints. */
  static void check(Connection connection, List<@Nullable Object[]> rows) throws SQLException {
    Map<String, String> columnByNumber = new LinkedHashMap<>();
    for (@Nullable Object[] row : rows) {
      for (Object value : row) {
        if (value instanceof JsonNumbers) {
          JsonNumbers watched = (JsonNumbers) value;
          numbersIn(watched.document).stream()
              .filter(number -> LONG_NUMBER.matcher(number).find())
              .forEach(number -> columnByNumber.put(number, watched.column));
        }
      }
    }
    for (List<String> sent : Iterables.partition(columnByNumber.keySet(), NUMBERS_PER_QUERY)) {
      List<String> stored =
          numbersIn(Sql.strings(connection, "SELECT JSON_EXTRACT(?, '$')", sent.toString()).get(0));
      for (int i = 0; i < sent.size(); i++) {
        if (new BigDecimal(sent.get(i)).compareTo(new BigDecimal(stored.get(i))) != 0) {
          String name = columnByNumber.get(sent.get(i));
          throw new SQLException(
              "column "
                  + name
                  + ": MySQL would turn the JSON number "
                  + sent.get(i)
                  + " into "
                  + stored.get(i)
                  + ". To keep the documents as text, make the table again with column_types { \""
                  + name
                  + "\" = string } on the sink.",
              "22003");
        }
      }
    }
  }

  private static List<String> numbersIn(String json) throws SQLException {
    List<String> numbers = new ArrayList<>();
    try (JsonParser parser = Json.FACTORY.createParser(json)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken().isNumeric()) {
          numbers.add(parser.getText());
        }
      }
    } catch (IOException e) {
      throw new SQLException("a value for a JSON column is not JSON", "22032", e);
    }
    return numbers;
  }

  @Override
  public String toString() {
    return document;
  }
}
