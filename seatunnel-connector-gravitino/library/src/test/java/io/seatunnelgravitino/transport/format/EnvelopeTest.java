package io.seatunnelgravitino.transport.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvelopeTest {
  private final Decoding debezium =
      new Decoding(Format.DEBEZIUM_JSON, Map.of(), "id integer not null", "s string not null");
  private final Decoding canal =
      new Decoding(Format.CANAL_JSON, Map.of(), "id integer not null", "s string", "b binary");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'before':null,'after':{'id':1,'s':'a'},'source':{'table':'t'},'op':'r'} | [1, a]
          {'op':'u','before':{'id':1,'s':'a'},'after':{'id':2,'s':'b'}}            | -U[1, a] +U[2, b]
          {'op':'u','before':null,'after':{'id':2,'s':'b'}}                        | +U[2, b]
          {'schema':{},'payload':{'op':'d','before':{'id':1,'s':null}}}            | -D[1, null]
          {'schema':null,'payload':null}                                           | ``
          """)
  void readsDebezium(String message, String rows) {
    assertThat(String.join(" ", debezium.message(message.replace('\'', '"')))).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'id':1,'s':'a'}                                                 | not a Debezium change
          {'op':'d','before':null}                                         | not a Debezium change
          {'op':'t'}                                                       | truncated
          {'op':'c','after':{'id':1.5,'s':'a'}}                            | column id: the value '1.5'
          {'op':'u','after':{'id':1,'s':'__debezium_unavailable_value'}}   | REPLICA IDENTITY FULL
          {'op':'c','after':{'id':1                                        | is not JSON
          """)
  void dropsNoDebeziumMessageInSilence(String message, String reason) {
    assertThat(debezium.message(message.replace('\'', '"')))
        .singleElement()
        .asString()
        .contains(reason);
  }

  @Test
  void takesUnitsAndScalesFromDebeziumsSchemaAndNeverGuessesThem() {
    Decoding decoding =
        new Decoding(
            Format.DEBEZIUM_JSON,
            Map.of(),
            "d date",
            "t time",
            "ms timestamp",
            "us timestamp",
            "p decimal(5,2)",
            "n @numeric");
    String payload =
        """
        {"op": "c", "after": {"d": 19875, "t": 3723000004, "ms": -1, "us": 1717243200000001,
         "p": "z8c=", "n": {"scale": 3, "value": "MDk="}}}""";
    String schema =
        """
        {"fields": [{"field": "after", "fields": [
          {"field": "t", "name": "io.debezium.time.MicroTime"},
          {"field": "ms", "name": "io.debezium.time.Timestamp"},
          {"field": "us", "name": "io.debezium.time.MicroTimestamp"},
          {"field": "p", "name": "org.apache.kafka.connect.data.Decimal", "parameters": {"scale": "2"}},
          {"field": "n", "name": "io.debezium.data.VariableScaleDecimal"}]}]}""";

    assertThat(decoding.message("{\"schema\":" + schema + ",\"payload\":" + payload + "}"))
        .containsExactly(
            "[2024-06-01, 01:02:03.000004, 1969-12-31T23:59:59.999, 2024-06-01T12:00:00.000001, -123.45, 12.345]");
    assertThat(decoding.message(payload).get(0)).contains("column t:", "epoch_unit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'data':[{'id':'1','b':'ÿ'},{'id':'2'}],'old':null,'type':'INSERT'}  | [1, null, ff] [2, null, null]
          {'data':[{'id':'1','s':'b'}],'old':[{'s':null}],'type':'UPDATE'}     | -U[1, null, null] +U[1, b, null]
          {'type':'DELETE','data':[{'id':'1','s':'b'}]}                        | -D[1, b, null]
          {'data':null,'isDdl':true,'type':'ALTER','sql':'alter table t'}      | ``
          {'data':null,'isDdl':true,'type':'TRUNCATE'}                         | ! the source table was truncated, which no row can express.
          {'id':1}                                                             | ! it is not a Canal change: it has type none, 0 rows in data and 0 in old.
          """)
  void readsCanal(String message, String rows) {
    assertThat(String.join(" ", canal.message(message.replace('\'', '"')))).isEqualTo(rows);
  }
}
