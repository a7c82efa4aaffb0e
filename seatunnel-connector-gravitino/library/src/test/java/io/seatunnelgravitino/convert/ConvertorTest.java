package io.seatunnelgravitino.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.gravitino.TableJson;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.model.TypeNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.catalog.ConstraintKey;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.catalog.PrimaryKey;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.catalog.TableSchema;
import org.apache.seatunnel.api.table.catalog.exception.CatalogException;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.DecimalType;
import org.apache.seatunnel.api.table.type.LocalTimeType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.VectorType;
import org.junit.jupiter.api.Test;

class ConvertorTest {
  private final GravitinoTableSchemaConvertor convertor = new GravitinoTableSchemaConvertor();

  private static final String ORDERS =
      """
      {'name':'t','comment':'All orders','columns':[
        {'name':'id','type':'long','nullable':false,'autoIncrement':true,'comment':'The key'},
        {'name':'line','type':'integer','nullable':false,'defaultValue':{'type':'literal','dataType':'integer','value':'1'}},
        {'name':'code','type':'varchar(9)','defaultValue':{'type':'literal','dataType':'varchar(9)','value':'x'}},
        {'name':'note','type':'string','defaultValue':{'type':'literal','dataType':'null','value':'NULL'}},
        {'name':'at','type':'timestamp_tz(3)','defaultValue':{'type':'function','funcName':'current_timestamp','funcArgs':[]}}],
       'indexes':[
        {'indexType':'PRIMARY_KEY','name':'pk','fieldNames':[['line'],['id']]},
        {'indexType':'unique_key','name':'by_code','fieldNames':[['code']]},
        {'indexType':'UNIQUE_KEY','name':'by_lower','fieldNames':[[null]]},
        {'indexType':'SOME_LATER_KIND','name':'later','fieldNames':[['note']]}],
       'partitioning':[{'strategy':'identity','fieldName':['code']},{'strategy':'bucket','numBuckets':4,'fieldNames':[['id']]}],
       'properties':{'format':'parquet','s3-secret-access-key':'hush'},'someLaterField':1}""";

  @Test
  void carriesKeysNullabilityCommentsPartitionsAndProperties() {
    CatalogTable table = convertor.convert(Tables.ID, Tables.json(ORDERS));

    assertThat(table.getTableId()).hasToString("pg.shop.t");
    assertThat(table.getComment()).isEqualTo("All orders");
    assertThat(table.getPartitionKeys()).containsExactly("code");
    assertThat(table.getOptions()).containsEntry("format", "parquet").doesNotContainValue("hush");
    TableSchema schema = table.getTableSchema();
    assertThat(schema.getPrimaryKey()).isEqualTo(PrimaryKey.of("pk", List.of("line", "id")));
    assertThat(schema.getConstraintKeys())
        .containsExactly(
            ConstraintKey.of(
                ConstraintKey.ConstraintType.UNIQUE_KEY,
                "by_code",
                List.of(
                    ConstraintKey.ConstraintKeyColumn.of(
                        "code", ConstraintKey.ColumnSortType.ASC))));
    assertThat(schema.getColumns())
        .extracting(Column::isNullable)
        .containsExactly(false, false, true, true, true);
    assertThat(schema.getColumns().get(0).getComment()).isEqualTo("The key");
    assertThat(schema.getColumns().get(0).getOptions()).containsEntry(Hints.AUTO_INCREMENT, true);
    assertThat(schema.getColumns().get(2).getSourceType()).isEqualTo("varchar(9)");
  }

  @Test
  void trustsATextDefaultOnlyFromWhereGravitinoReportsItTruly() {
    assertThat(defaults(null)).containsExactly(null, 1, null, null, null);
    assertThat(defaults(KnownDatabases.POSTGRESQL)).containsExactly(null, 1, null, null, null);
    assertThat(defaults(KnownDatabases.MYSQL)).containsExactly(null, 1, "x", null, null);
  }

  private List<Object> defaults(String dialect) {
    TableDefinition table =
        Tables.json(ORDERS).mapColumns(column -> column.withOrigin(dialect, null));
    return convertor.convert(Tables.ID, table).getTableSchema().getColumns().stream()
        .map(Column::getDefaultValue)
        .toList();
  }

  @Test
  void bringsBackWhatSeaTunnelHasNoFieldFor() {
    TableDefinition back =
        GravitinoTableSchemaConvertor.toGravitino(
            convertor.convert(Tables.ID, Tables.json(ORDERS)));

    assertThat(back)
        .hasToString("t[id long, line integer, code varchar(9), note string, at timestamp_tz(3)]");
    assertThat(back.primaryKey()).containsExactly("line", "id");
    assertThat(back.columnList().get(0).autoIncrement()).isTrue();
    assertThat(Defaults.isNow(back.columnList().get(4).defaultValue())).isTrue();
    assertThat(back.partitioning())
        .extracting(Partitionings::print)
        .containsExactly("code", "bucket(4, id)");
    assertThat(back.leftBehind()).singleElement().asString().contains("by_lower");
    assertThat(back.properties()).isEmpty();
  }

  @Test
  void namesEveryOffendingColumnWithItsNestedPath() {
    TableDefinition table =
        Tables.json(
            """
            {'name':'t','columns':[{'name':'fine','type':'long'},{'name':'u','type':{'type':'union','types':['long','string']}},
              {'name':'later','type':'variant'},
              {'name':'s','type':{'type':'struct','fields':[
                {'name':'items','type':{'type':'list','elementType':'decimal(x)'}},
                {'name':'by','type':{'type':'map','keyType':'string','valueType':{'type':'union','types':['long']}}}]}}]}""");

    assertThatThrownBy(() -> convertor.convert(Tables.ID, table))
        .isInstanceOf(CatalogException.class)
        .hasMessageContainingAll(
            "3 problems",
            "pg.shop.t, column u: a union",
            "column later: variant",
            "at items.element, decimal(x) is malformed",
            "at by.value, a union")
        .hasMessageNotContaining("fine");
  }

  @Test
  void readsTheColumnsOfStockSources() {
    TableDefinition back =
        stock(
            "MySQL",
            column("name", BasicType.STRING_TYPE, 400L, null, "VARCHAR(100)", "abc"),
            column("body", BasicType.STRING_TYPE, 4294967295L, null, "LONGTEXT", null),
            column("wide", new DecimalType(65, 30), 65L, 30, "DECIMAL(65,30)", "1.5"),
            column(
                "at",
                LocalTimeType.LOCAL_DATE_TIME_TYPE,
                null,
                3,
                "DATETIME(3)",
                "CURRENT_TIMESTAMP(3)"),
            column(
                "zero",
                LocalTimeType.LOCAL_DATE_TIME_TYPE,
                null,
                0,
                "TIMESTAMP",
                "0000-00-00 00:00:00"));

    assertThat(back.columnList())
        .extracting(
            column ->
                TypeNames.print(column.dataType())
                    + " "
                    + Defaults.literalText(column.defaultValue()).isPresent())
        .containsExactly(
            "varchar(100) false",
            "string false",
            "external(decimal(65,30)) true",
            "timestamp(3) false",
            "timestamp(0) false");
    assertThat(back.columnList()).allMatch(column -> KnownDatabases.MYSQL.equals(column.dialect()));
    assertThat(Defaults.isNow(back.columnList().get(3).defaultValue())).isTrue();
  }

  @Test
  void refusesOnTheWayBackWhatGravitinoLacks() {
    assertThatThrownBy(
            () -> stock("milvus", column("v", VectorType.VECTOR_FLOAT_TYPE, null, 4, null, null)))
        .hasMessageContainingAll("db.t, column v", "FLOAT_VECTOR");
  }

  @Test
  void dropsItsHintWhereATransformChangedTheType() {
    Column instant = Tables.column("timestamp_tz(6)", TypeMapping.LOSSLESS);

    assertThat(stock("pg", instant.rename("kept"), instant.copy(BasicType.LONG_TYPE)))
        .hasToString("t[kept timestamp_tz(6), c long]");
  }

  private static Column column(
      String name,
      SeaTunnelDataType<?> type,
      Long length,
      Integer scale,
      String sourceType,
      Object value) {
    return new PhysicalColumn(name, type, length, scale, true, value, null, sourceType, null);
  }

  private static TableDefinition stock(String catalog, Column... columns) {
    return GravitinoTableSchemaConvertor.toGravitino(
        CatalogTable.of(
            TableIdentifier.of(catalog, "db", "t"),
            TableSchema.builder().columns(List.of(columns)).build(),
            Map.of("url", "jdbc:somewhere"),
            List.of(),
            null));
  }

  @Test
  void convertsEveryRecordedLoadAndBackOrSaysWhyNot() throws IOException {
    Map<String, String> refused = new TreeMap<>();
    List<String> lines = Files.readAllLines(Path.of("src/test/resources/recorded-loads.jsonl"));
    for (String line : lines) {
      JsonNode recording = Json.parse(line.getBytes(UTF_8));
      TableDefinition table = TableJson.read(recording.get("table"));
      try {
        CatalogTable converted = convertor.convert(Tables.ID, table);
        CatalogTable again =
            convertor.convert(Tables.ID, GravitinoTableSchemaConvertor.toGravitino(converted));
        assertThat(converted.getTableSchema().getFieldNames())
            .containsExactlyElementsOf(
                recording
                    .at("/table/columns")
                    .valueStream()
                    .map(c -> c.get("name").asText())
                    .toList());
        assertThat(again.getSeaTunnelRowType()).isEqualTo(converted.getSeaTunnelRowType());
      } catch (ConnectorException e) {
        refused.put(recording.get("recording").asText(), e.detail());
      }
    }

    assertThat(lines).hasSize(416);
    assertThat(refused.keySet())
        .allMatch(
            name ->
                name.matches(
                    ".*(union|unparsed|unknown-name|no-columns|duplicate-columns|hive-load/all-types).*"));
    assertThat(refused.values())
        .allMatch(
            why ->
                why.matches(
                    "(?s)pg.shop.t.*(a union has no|is not a type that|has no columns|occurs twice).*"));
  }
}
