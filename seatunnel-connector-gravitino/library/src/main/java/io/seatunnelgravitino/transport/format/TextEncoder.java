package io.seatunnelgravitino.transport.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Strings;
import io.seatunnelgravitino.convert.value.ValueText;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Writes rows as JSON or CSV that {@link TextDecoder} reads back unchanged. Always UTF-8. */
public final class TextEncoder implements Codec.Encoder {
  private final Format format;
  private final Object table;
  private final List<ColumnDefinition> columns;
  private final List<Function<Object, String>> texts;
  private final List<ValueText.JsonWriter> jsonWriters;
  private final int[] all;
  private final int[] key;
  private final boolean[] holdsJson;
  private final char separator;
  private final @Nullable String nullText;
  private final byte[] header;

  public TextEncoder(
      Format format, Object table, TableDefinition definition, FormatOptions formatOptions) {
    this.format = format;
    this.table = table;
    this.columns = definition.columnList();
    this.texts = columns.stream().map(c -> ValueText.of(c.dataType())).collect(Collectors.toList());
    this.jsonWriters =
        columns.stream().map(c -> ValueText.jsonWriter(c.dataType())).collect(Collectors.toList());
    this.all = IntStream.range(0, columns.size()).toArray();
    this.key =
        definition.primaryKey().stream().mapToInt(definition.columnNames()::indexOf).toArray();
    this.holdsJson = new boolean[all.length];
    for (int i : all) {
      holdsJson[i] = format == Format.JSON && JsonValues.holdsJson(columns.get(i));
    }
    this.separator = formatOptions.delimiter().orElse(',');
    this.nullText = formatOptions.nullText().orElse(null);
    this.header = format == Format.CSV ? csvHeader() : new byte[0];
  }

  /** For CSV, the header's line. */
  @Override
  public byte[] header() {
    return header;
  }

  private byte[] csvHeader() {
    StringJoiner line = new StringJoiner(String.valueOf(separator), "", "\n");
    columns.forEach(column -> line.add(cell(column.name())));
    return line.toString().getBytes(UTF_8);
  }

  @Override
  public byte @Nullable [] key(SeaTunnelRow row) {
    return key.length == 0 ? null : json(out -> writeObject(row, key, out));
  }

  /** An update is a delete and an insert, since its key may change. */
  @Override
  public byte[] encode(SeaTunnelRow row) {
    if (format.carriesChanges()) {
      return json(out -> writeEnvelope(row, RowProjection.isRemoval(row.getRowKind()), out));
    }
    requireInsert(row.getRowKind(), format, table);
    return format == Format.CSV ? csv(row) : json(out -> writeObject(row, all, out));
  }

  /** For the formats that have no place for a row's kind. */
  public static void requireInsert(RowKind kind, Format format, Object table) {
    if (kind != RowKind.INSERT) {
      throw ConnectorException.about(
          table,
          ErrorCode.UNSUPPORTED,
          format + " cannot express an update or a delete. Use format = debezium_json.");
    }
  }

  private void writeEnvelope(SeaTunnelRow row, boolean removal, JsonGenerator out)
      throws IOException {
    out.writeStartObject();
    if (format == Format.DEBEZIUM_JSON) {
      out.writeNullField(removal ? "after" : "before");
      out.writeFieldName(removal ? "before" : "after");
      writeObject(row, all, out);
      out.writeStringField("op", removal ? "d" : "c");
    } else {
      out.writeArrayFieldStart("data");
      writeObject(row, all, out);
      out.writeEndArray();
      out.writeStringField("type", removal ? "DELETE" : "INSERT");
    }
    out.writeEndObject();
  }

  private void writeObject(SeaTunnelRow row, int[] fields, JsonGenerator out) throws IOException {
    out.writeStartObject();
    for (int i : fields) {
      Object value = row.getField(i);
      out.writeFieldName(columns.get(i).name());
      try {
        if (value != null && holdsJson[i]) {
          out.writeRawValue(document((String) value));
        } else if (value instanceof byte[] && format == Format.CANAL_JSON) {
          out.writeString(new String((byte[]) value, StandardCharsets.ISO_8859_1));
        } else {
          jsonWriters.get(i).write(value, out);
        }
      } catch (Refusal refusal) {
        throw Values.badValue(table, columns.get(i).name(), refusal);
      }
    }
    out.writeEndObject();
  }

  private static String document(String text) {
    String oneLine = (String) JsonValues.readWhole(text, JsonValues::document);
    if (oneLine.equals("null")) {
      throw new Refusal("the JSON document null would be read back as SQL NULL.");
    }
    return oneLine;
  }

  private interface Writing {
    void to(JsonGenerator out) throws IOException;
  }

  private static byte[] json(Writing writing) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    try (JsonGenerator out = RecordLimits.JSON.createGenerator(bytes)) {
      writing.to(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private byte[] csv(SeaTunnelRow row) {
    if (nullText == null && Arrays.stream(row.getFields()).allMatch(Objects::isNull)) {
      throw ConnectorException.about(
          table,
          ErrorCode.BAD_VALUE,
          "a row is all NULL, which in CSV is an empty row that readers pass over. Give NULL a"
              + " spelling, as in options { null_format = NULL }.");
    }
    StringJoiner line = new StringJoiner(String.valueOf(separator));
    for (int i : all) {
      Object value = row.getField(i);
      String text = value == null ? Strings.nullToEmpty(nullText) : cell(texts.get(i).apply(value));
      if (!FormatOptions.isWellFormed(text)) {
        throw Values.badValue(
            table, columns.get(i).name(), new Refusal("the text is not valid Unicode."));
      }
      line.add(text);
    }
    return line.toString().getBytes(UTF_8);
  }

  /** Quotes tell the empty string, and text that spells NULL, from NULL. */
  private String cell(String text) {
    boolean plain =
        !text.isEmpty()
            && !text.equals(nullText)
            && text.trim().length() == text.length()
            && !StringUtils.containsAny(text, separator, '"', '\n', '\r');
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }
}
