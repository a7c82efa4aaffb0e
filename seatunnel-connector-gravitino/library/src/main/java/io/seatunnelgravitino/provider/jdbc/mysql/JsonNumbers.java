package io.seatunnelgravitino.provider.jdbc.mysql;

import com.fasterxml.jackson.core.JsonParser;
import com.google.common.collect.Iterables;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.provider.jdbc.EncodedRows;
import io.seatunnelgravitino.provider.jdbc.PackedRows;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Guards the numbers in JSON documents that are so long that MySQL might round them. */
final class JsonNumbers {
  private static final Pattern LONG_NUMBER = Pattern.compile("\\d[\\d.]{15}");
  private static final int NUMBERS_PER_QUERY = 10_000;

  private JsonNumbers() {}

  /** Has the server parse the long numbers in JSON columns, and compares what it prints. */
  static void check(Connection connection, EncodedRows rows) throws SQLException {
    Map<String, String> columnByNumber = new LinkedHashMap<>();
    for (int field = 0; field < rows.columns().size(); field++) {
      ColumnDefinition column = rows.columns().get(field);
      boolean json = MysqlType.of(column).name.equals("json");
      for (PackedRows.Cursor row = rows.rows().cursor(); json && row.next(); ) {
        String document = row.isNull(field) ? "" : row.text(field);
        if (LONG_NUMBER.matcher(document).find()) {
          numbersIn(document).stream()
              .filter(number -> LONG_NUMBER.matcher(number).find())
              .forEach(number -> columnByNumber.put(number, column.name()));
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
}
