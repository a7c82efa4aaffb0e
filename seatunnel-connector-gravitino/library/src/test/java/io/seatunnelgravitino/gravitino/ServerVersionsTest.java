package io.seatunnelgravitino.gravitino;

import static io.seatunnelgravitino.gravitino.Failures.assertFails;
import static io.seatunnelgravitino.gravitino.ScriptedServer.TABLE;
import static io.seatunnelgravitino.gravitino.ScriptedServer.error;
import static io.seatunnelgravitino.gravitino.ScriptedServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.auth.Login;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The answers of servers before and after 1.3.0, as their sources and reports describe them. */
class ServerVersionsTest {
  private final ScriptedServer server = new ScriptedServer();
  private final GravitinoClient client = server.client(Login.anonymous(), 0);

  @AfterEach
  void close() throws IOException {
    client.close();
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          up to 1.2 | 'jdbc-user':'etl','jdbc-password':'pw'        | 0
          1.3.0     | 'jdbc-url':'x'                                | 1
          later     | 'jdbc-user':'******','jdbc-password':'******' | 1
          """)
  void findsTheDatabaseLogin(String version, String properties, int credentialRequests) {
    server.on(
        "GET .*/catalogs/pg",
        json(200, "{'code':0,'catalog':{'type':'RELATIONAL','properties':{" + properties + "}}}"));
    server.on(
        "GET .*/credentials",
        json(
            200,
            "{'code':0,'credentials':[{'credentialInfo':{'jdbc-user':'etl','jdbc-password':'pw'}}]}"));
    assertThat(client.propertiesWithSecrets(client.loadCatalog("pg")))
        .as(version)
        .containsEntry("jdbc-user", "etl")
        .containsEntry("jdbc-password", "pw");
    assertThat(server.requests("GET .*/credentials")).hasSize(credentialRequests);
  }

  @Test
  void aServerWithoutTheCredentialsCallServesACatalogWithoutSecrets() {
    CatalogInfo hive = new CatalogInfo("hive", "relational", "hive", Map.of("metastore.uris", "x"));
    assertThat(client.propertiesWithSecrets(hive)).isEqualTo(hive.properties());
  }

  @Test
  void unknownFieldsTypesAndIndexKindsDoNotStopALoad() {
    server.on(
        "GET .*/tables/t",
        json(
            200,
            """
            {'code':0,'novel':[1],'table':{'name':'t','novel':{},'columns':[
              {'name':'id','type':'integer','novel':1},{'name':'old','type':'timestamp'},
              {'name':'v','type':'variant'},{'name':'g','type':{'type':'geometry','srid':4326}}],
             'indexes':[{'indexType':'VECTOR','fieldNames':[['v']]},{'indexType':'primary_key','fieldNames':[['id']]}]}}
            """));
    TableDefinition table = client.load(TABLE, Access.READ).table().orElseThrow();
    assertThat(table.columnList())
        .extracting(column -> column.dataType().name().name())
        .containsExactly("INTEGER", "TIMESTAMP", "UNPARSED", "UNPARSED");
    assertThat(table.indexList()).hasSize(1);
    assertThat(table.primaryKey()).containsExactly("id");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.0.0", "1.1.1"})
  void aServerThatIgnoresThePrivilegesParameterIsAskedAnotherWay(String version) {
    server.on("GET /api/version", json(200, "{'code':0,'version':{'version':'" + version + "'}}"));
    server.on(
        "PUT .*",
        error(
            500,
            1002,
            "RuntimeException",
            "Failed to operate object [t] operation [ALTER] under [s], reason [updates is null]"),
        ScriptedServer.RESET,
        error(403, 1008, "ForbiddenException", "User 'reader' is not authorized"));
    assertThat(client.load(TABLE, Access.WRITE).admits()).isTrue();
    assertFails(ErrorCode.UNREACHABLE, () -> client.load(TABLE, Access.WRITE).admits());
    assertFails(ErrorCode.ACCESS_DENIED, () -> client.load(TABLE, Access.WRITE).admits())
        .contains("MODIFY_TABLE");
    assertThat(server.requests("PUT .*")).allMatch(request -> request.body().equals("{}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.9.0-incubating", "1.2.0", "1.10.0"})
  void otherServersAreNot(String version) {
    server.on("GET /api/version", json(200, "{'code':0,'version':{'version':'" + version + "'}}"));
    assertThat(client.load(TABLE, Access.WRITE).admits()).isTrue();
    assertThat(server.requests("PUT .*")).isEmpty();
  }
}
