package io.seatunnelgravitino.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.convert.value.EngineTypes;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeNames;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaBlockTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "list<long>|list<long>",
        "map<string,decimal(10,2)>|map<string,decimal(10,2)>",
        "struct<z:struct<y:date,b:integer>,a:map<integer,struct<c:binary>>>|struct<z:struct<y:date,b:integer>,a:map<integer,struct<c:binary>>>",
        "list<date>|string",
        "struct<a:integer,b:timestamp_tz>|string"
      })
  void seaTunnelReadsTheTypeOrElseText(String type, String read) {
    TableDefinition table =
        new TableDefinition("t", List.of(new ColumnDefinition("c", TypeNames.parse(type))));

    CatalogTable stock =
        CatalogTableUtil.buildWithConfig(
            ReadonlyConfig.fromMap(Map.of("schema", SchemaBlock.of(table, false))));

    assertThat(stock.getSeaTunnelRowType().getFieldType(0))
        .isEqualTo(EngineTypes.of(TypeNames.parse(read)));
  }
}
