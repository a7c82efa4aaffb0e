package io.seatunnelgravitino.provider.lake.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.KnownDatabases;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.provider.lake.Plans;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.catalog.TableSchema;
import org.apache.seatunnel.api.table.converter.BasicTypeDefine;
import org.apache.seatunnel.connectors.seatunnel.jdbc.internal.dialect.mysql.MySqlTypeConverter;
import org.apache.seatunnel.connectors.seatunnel.jdbc.internal.dialect.oracle.OracleTypeConverter;
import org.apache.seatunnel.connectors.seatunnel.jdbc.internal.dialect.psql.PostgresTypeConverter;
import org.apache.seatunnel.connectors.seatunnel.jdbc.internal.dialect.sqlserver.SqlServerTypeConverter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The manual's four tables, which have every published row. Each is held against a column that the
 * stock Jdbc connector's own converter makes, wherever that knows the type.
 */
class PublishedTypesTest {
  private static final Pattern SIZES = Pattern.compile("\\((\\d+|max)(?:,(-?\\d+))?\\)");

  /** Rows whose types the stock connector refuses; they are given as external types. */
  private static final Set<String> UNKNOWN_TO_STOCK =
      Set.of("INTERVAL DAY(2) TO SECOND(6)", "bit(1)", "varbit(20)", "interval");

  @ParameterizedTest
  @CsvSource({
    "MySQL, MySql, 37",
    "Oracle, Oracle, 25",
    "PostgreSQL, Postgres, 28",
    "SQL Server, SqlServer, 24"
  })
  void stockColumnsGetTheRowsOfTheManual(String heading, String catalog, int leastRows)
      throws IOException {
    List<List<String>> rows = Plans.manual("hive.md", "From " + heading);
    Map<String, String> expected = new LinkedHashMap<>();
    Map<String, String> actual = new LinkedHashMap<>();

    for (List<String> row : rows) {
      TableDefinition table = stockTable(catalog, row.get(0));
      // The stock source has by then cut the digits, the zone or the number that the default would
      // keep.
      boolean spoiled =
          row.get(0).matches("decimal\\(65,30\\)|timestamptz|timestamp|tinyint\\(1\\)|year|money")
              && !catalog.equals("SqlServer");
      String lossless = row.get(2).isEmpty() ? row.get(1) : row.get(2);
      expected.put(row.get(0), row.get(1) + (spoiled ? "" : " " + lossless));
      actual.put(
          row.get(0),
          created(table, TypeMapping.PUBLISHED)
              + (spoiled ? "" : " " + created(table, TypeMapping.LOSSLESS)));
    }

    assertThat(actual).isEqualTo(expected).hasSizeGreaterThanOrEqualTo(leastRows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mysql      | tinyint(1)                      | byte                     | BOOLEAN        | SMALLINT
          mysql      | bit(1)                          | boolean                  | BOOLEAN        | BOOLEAN
          mysql      | year                            | short                    | DATE           | SMALLINT
          mysql      | timestamp(3)                    | timestamp_tz(3)          | TIMESTAMP      | STRING
          mysql      | decimal(65,30)                  | external(decimal(65,30)) | DECIMAL(38,30) | STRING
          mysql      | int(6) unsigned zerofill        | integer unsigned         | BIGINT         | BIGINT
          mysql      | bigint unsigned                 | long unsigned            | DECIMAL(38,0)  | DECIMAL(38,0)
          mysql      | char(3) CHARACTER SET latin1    | char(3)                  | CHAR(9)        | CHAR(9)
          mysql      | date                            | string                   | STRING         | STRING
          postgresql | money                           | decimal(19,2)            | DOUBLE         | DECIMAL(19,2)
          postgresql | timestamp(6) with time zone     | timestamp_tz(6)          | TIMESTAMP      | STRING
          postgresql | timestamp(3) without time zone  | timestamp(3)             | TIMESTAMP      | TIMESTAMP
          postgresql | character varying(20)           | varchar(20)              | VARCHAR(60)    | VARCHAR(60)
          postgresql | character(86)                   | char(86)                 | VARCHAR(258)   | VARCHAR(258)
          postgresql | double precision                | double                   | DOUBLE         | DOUBLE
          postgresql | bit(1)                          | external(bit(1))         | TINYINT        | TINYINT
          postgresql | bit(8)                          | external(bit(8))         | STRING         | STRING
          postgresql | numeric                         | external(numeric)        | STRING         | STRING
          postgresql | numeric(3,5)                    | decimal(5,5)             | DECIMAL(3,3)   | DECIMAL(5,5)
          postgresql | integer[]                       | list<integer>            | STRING         | STRING
          """)
  void ourOwnColumnsDepartOnlyWhereARowLosesData(
      String dialect, String spelling, String type, String published, String lossless) {
    TableDefinition table =
        Plans.table("c " + type).mapColumns(column -> column.withOrigin(dialect, spelling));

    assertThat(created(table, TypeMapping.PUBLISHED)).isEqualTo(published);
    assertThat(created(table, TypeMapping.LOSSLESS)).isEqualTo(lossless);
  }

  private static String created(TableDefinition table, TypeMapping mapping) {
    Plans plans = new Plans(new HiveRules(mapping), Map.of());
    TableDefinition made = plans.create(table);
    assertThat(plans.evolve(made, table)).isEmpty();
    assertThat(plans.report.problems()).isEmpty();
    String name = made.columnList().get(0).dataType().simpleString();
    return Map.of("byte", "tinyint", "short", "smallint", "integer", "int", "long", "bigint")
        .getOrDefault(name, name)
        .toUpperCase(Locale.ROOT);
  }

  private static TableDefinition stockTable(String catalog, String spelling) {
    if (UNKNOWN_TO_STOCK.contains(spelling) && !catalog.equals("MySql")) {
      return Plans.table("c external(" + spelling + ")")
          .mapColumns(
              column -> column.withOrigin(KnownDatabases.ofStockCatalog(catalog), spelling));
    }
    Column column = stockColumn(catalog, spelling);
    return GravitinoTableSchemaConvertor.toGravitino(
        CatalogTable.of(
            TableIdentifier.of(catalog, "db", "t"),
            TableSchema.builder().column(column).build(),
            Map.of(),
            List.of(),
            null));
  }

  /** As the stock catalogs describe a column to their converters. */
  private static Column stockColumn(String catalog, String spelling) {
    Matcher sizes = SIZES.matcher(spelling);
    boolean sized = sizes.find();
    Long size = sized ? Long.valueOf(sizes.group(1).replace("max", "-1")) : null;
    Integer scale = sized && sizes.group(2) != null ? Integer.valueOf(sizes.group(2)) : null;
    if (spelling.matches("(?i).*time.*")) {
      scale = sized ? size.intValue() : 0;
    } else if (spelling.matches("(small)?money")) {
      size = spelling.startsWith("small") ? 10L : 19L;
      scale = 4;
    } else if (spelling.equals("uniqueidentifier")) {
      size = 16L;
    }
    BasicTypeDefine<?> define =
        BasicTypeDefine.builder()
            .name("c")
            .columnType(spelling.replace(",", catalog.equals("Oracle") ? ", " : ","))
            .dataType(spelling.replaceAll("\\(.*?\\)", ""))
            .length(size)
            .precision(size)
            .scale(scale)
            .nullable(true)
            .build();
    return switch (catalog) {
      case "MySql" -> MySqlTypeConverter.DEFAULT_INSTANCE.convert(define);
      case "Oracle" -> OracleTypeConverter.INSTANCE.convert(define);
      case "Postgres" -> PostgresTypeConverter.INSTANCE.convert(define);
      default -> SqlServerTypeConverter.INSTANCE.convert(define);
    };
  }
}
