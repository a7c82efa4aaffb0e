package io.seatunnelgravitino.cli.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.cli.diff.Change;
import io.seatunnelgravitino.cli.diff.SchemaDiff;
import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.format.Read;
import io.seatunnelgravitino.cli.iceberg.OrcProjection.Feed;
import io.seatunnelgravitino.cli.schema.FieldPath;
import io.seatunnelgravitino.error.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.orc.ORCSchemaUtil;
import org.apache.iceberg.types.Types;
import org.apache.orc.CompressionKind;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OrcFormatTest {
  private static final Types.IntegerType INT = Types.IntegerType.get();
  private static final Types.StringType STRING = Types.StringType.get();
  private static final Types.DateType DATE = Types.DateType.get();

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void readsEveryTypeOfAPlainFile(CompressionKind compression) throws IOException {
    TypeDescription schema =
        TypeDescription.fromString(
            "struct<a:boolean,b:tinyint,c:smallint,d:int,e:bigint,f:float,g:double,h:string,"
                + "i:date,j:timestamp,k:timestamp with local time zone,l:binary,m:decimal(9,2),"
                + "n:varchar(5),o:char(2),p:array<tinyint>,q:map<string,int>>");
    Read read = Read.of(Format.ORC, OrcFiles.write(folder, schema, compression));

    assertThat(String.join(", ", read.columns()))
        .isEqualTo(
            "a boolean, b byte, c short, d integer, e long, f float, g double, h string, i date,"
                + " j timestamp(9), k timestamp_tz(9), l binary, m decimal(9,2), n varchar(5),"
                + " o char(2), p list<byte>, q map<string,integer>");
    assertThat(read.document().fieldIds()).isEmpty();
    assertThat(read.notes()).singleElement().asString().contains("20 of its 20", "made up");
  }

  @Test
  void attributesKeepUuidFixedAndTimeBothWays() throws IOException {
    Schema schema =
        new Schema(
            required(1, "u", Types.UUIDType.get()),
            optional(2, "f", Types.FixedType.ofLength(7)),
            optional(3, "b", Types.BinaryType.get()),
            optional(4, "t", Types.TimeType.get()),
            optional(5, "l", Types.LongType.get()),
            optional(6, "s", Types.TimestampType.withZone()));
    Read read = orc(ORCSchemaUtil.convert(schema));
    assertThat(read.columns())
        .containsExactly(
            "u uuid!", "f fixed(7)", "b binary", "t time(6)", "l long", "s timestamp_tz(6)");
    assertThat(read.document().fieldIds()).containsEntry(FieldPath.ROOT.child("t"), 4).hasSize(6);

    try (Reader reader = OrcFiles.open(folder, Format.ORC.write(read.table(), new Report()))) {
      List<TypeDescription> columns = reader.getSchema().getChildren();
      assertThat(columns.subList(0, 3))
          .extracting(c -> c.getAttributeValue(ORCSchemaUtil.ICEBERG_BINARY_TYPE_ATTRIBUTE))
          .containsExactly("UUID", "FIXED", "BINARY");
      assertThat(columns.subList(3, 5))
          .extracting(c -> c.getAttributeValue(ORCSchemaUtil.ICEBERG_LONG_TYPE_ATTRIBUTE))
          .containsExactly("TIME", "LONG");
      assertThat(ORCSchemaUtil.convert(reader.getSchema()).asStruct()).isEqualTo(schema.asStruct());
      assertThat(reader.rows().nextBatch(reader.getSchema().createRowBatch())).isFalse();
    }
  }

  @Test
  void fileWithSomeIdsKeepsAllColumnsAndMatchesOnlyRealIds() throws IOException {
    TypeDescription schema = ORCSchemaUtil.convert(new Schema(optional(2, "a", INT)));
    schema.addField("extra", TypeDescription.createString());
    schema.addField("more", TypeDescription.createString());
    Read file = orc(schema);
    assertThat(file.columns()).containsExactly("a integer", "extra string", "more string");

    SchemaDiff diff =
        diff(file, optional(2, "b", INT), optional(1, "new", STRING), optional(9, "more", STRING));
    assertThat(diff.changes())
        .extracting(Object::toString)
        .containsExactly("safe b: renamed from a", "safe new: added", "breaking extra: dropped");
    assertThat(diff.feeds())
        .containsExactly(
            new Feed("b", "a", "by ID 2"),
            new Feed("new", null, "not in the file"),
            new Feed("more", "more", "by name"));
  }

  @Test
  void projectsAFlatFileWhoseNamesWereReused() throws IOException {
    Read file =
        orc(ORCSchemaUtil.convert(new Schema(optional(1, "a", INT), optional(2, "b", STRING))));
    SchemaDiff diff = diff(file, optional(2, "a", STRING), optional(3, "c", DATE));

    assertThat(diff.changes())
        .extracting(Object::toString)
        .containsExactly("safe a: renamed from b", "safe c: added", "breaking a: dropped");
    assertThat(diff.feeds())
        .containsExactly(new Feed("a", "b", "by ID 2"), new Feed("c", null, "not in the file"));
  }

  @Test
  void projectsRenamedAndReorderedNestedFields() throws IOException {
    Types.StructType written =
        Types.StructType.of(optional(2, "b", STRING), optional(3, "c", DATE));
    Types.StructType now = Types.StructType.of(optional(3, "cc", DATE), optional(2, "bb", STRING));
    SchemaDiff diff =
        diff(
            orc(ORCSchemaUtil.convert(new Schema(optional(1, "a", written)))),
            optional(1, "aa", now));

    assertThat(diff.changes()).noneMatch(Change::breaking);
    assertThat(diff.feeds())
        .containsExactly(
            new Feed("aa", "a", "by ID 1"),
            new Feed("aa.cc", "a.c", "by ID 3"),
            new Feed("aa.bb", "a.b", "by ID 2"));
  }

  @Test
  void columnThatCannotBeReadDoesNotHideTheOthers() throws IOException {
    Read file =
        orc(ORCSchemaUtil.convert(new Schema(optional(1, "a", INT), optional(2, "b", INT))));
    List<Feed> feeds =
        diff(
                file,
                optional(1, "a", DATE),
                optional(2, "b", Types.LongType.get()),
                required(3, "c", INT))
            .feeds();

    assertThat(feeds).extracting(Feed::fileColumn).containsExactly(null, "b", null);
    assertThat(feeds.get(0).how()).startsWith("cannot be read");
    assertThat(feeds.get(2).how()).contains("required");
  }

  @Test
  void refusesUnionsAndAbsurdNesting() {
    assertThatThrownBy(() -> orc(TypeDescription.fromString("struct<u:uniontype<int,string>>")))
        .hasMessageContainingAll("column u", "uniontype");
    String deep = "struct<a:" + "array<".repeat(200) + "int" + ">".repeat(201);
    assertThatThrownBy(
            () -> Read.of(Format.ORC, OrcFooter.emptyFile(TypeDescription.fromString(deep))))
        .hasMessage("input, column a: nested more than 64 levels deep");
  }

  private Read orc(TypeDescription schema) throws IOException {
    return Read.of(Format.ORC, OrcFiles.write(folder, schema, CompressionKind.ZLIB));
  }

  private static SchemaDiff diff(Read file, Types.NestedField... table) {
    Read iceberg = Read.of(Format.ICEBERG, SchemaParser.toJson(new Schema(table)));
    return SchemaDiff.between(file.document(), iceberg.document());
  }
}
