package io.seatunnelgravitino.cli.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import io.seatunnelgravitino.cli.schema.Aspect;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowFooter;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** The schema of an Arrow IPC file or stream. No rows are touched, so no allocator is needed. */
public final class ArrowFormat {
  private static final byte[] MAGIC = "ARROW1".getBytes(UTF_8);
  private static final byte[] STREAM_MARKER = {-1, -1, -1, -1};

  private ArrowFormat() {}

  public static boolean recognizes(SchemaFile file) throws IOException {
    return file.startsWith(MAGIC) || file.startsWith(STREAM_MARKER);
  }

  /** An IPC file of no rows. */
  public static byte[] write(TableDefinition table, Place root) throws IOException {
    Schema schema = new Schema(ToArrow.fields(Fields.of(table), root));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (WriteChannel out = new WriteChannel(Channels.newChannel(bytes))) {
      out.write(MAGIC);
      out.align();
      MessageSerializer.serialize(out, schema);
      out.write(STREAM_MARKER);
      out.writeIntLittleEndian(0);
      long footerLength = out.write(new ArrowFooter(schema, List.of(), List.of()), false);
      out.writeIntLittleEndian((int) footerLength);
      out.write(MAGIC);
    }
    return bytes.toByteArray();
  }

  public static SchemaDocument read(SchemaFile file, Place root) throws IOException {
    if (!recognizes(file)) {
      throw file.atByte(0, "not an Arrow IPC file or stream");
    }
    boolean stream = file.startsWith(STREAM_MARKER);
    long lengthAt = stream ? STREAM_MARKER.length : footerEnd(file);
    int length = littleEndian(file.part(lengthAt, Integer.BYTES, "schema")).getInt();
    long offset = stream ? lengthAt + Integer.BYTES : lengthAt - length;
    ByteBuffer stored = littleEndian(file.part(offset, length, "schema"));
    Schema schema;
    try {
      schema = decode(stored, stream, root.restart());
    } catch (BadInput e) {
      throw e;
    } catch (RuntimeException e) {
      throw file.atByte(offset, "the Arrow schema is damaged: " + e);
    }
    return new SchemaDocument(
        Fields.table(file.tableName(), FromArrow.fields(schema.getFields(), root)),
        Set.of(Aspect.NULLABILITY, Aspect.COMMENTS));
  }

  private static long footerEnd(SchemaFile file) throws IOException {
    long size = file.bytes().size();
    if (!Arrays.equals(file.part(size - MAGIC.length, MAGIC.length, "end"), MAGIC)) {
      throw file.atByte(size, "the file is cut short or damaged: it does not end with ARROW1");
    }
    return size - MAGIC.length - Integer.BYTES;
  }

  private static Schema decode(ByteBuffer stored, boolean stream, Place root) {
    org.apache.arrow.flatbuf.Schema flat = new org.apache.arrow.flatbuf.Schema();
    if (stream) {
      Message message = Message.getRootAsMessage(stored);
      if (message.headerType() != MessageHeader.Schema) {
        throw new IllegalArgumentException("the stream does not begin with one");
      }
      message.header(flat);
    } else {
      Footer.getRootAsFooter(stored).schema(flat);
    }
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < flat.fieldsLength(); i++) {
      fields.add(decode(flat.fields(i), root));
    }
    return new Schema(fields);
  }

  /**
   * Arrow's own conversion would follow offsets that run in a circle, and it rejects decimals of 32
   * and 64 bits.
   */
  private static Field decode(org.apache.arrow.flatbuf.Field flat, Place parent) {
    String name = Strings.nullToEmpty(flat.name());
    Place place = parent.child(name);
    List<Field> children = new ArrayList<>();
    for (int i = 0; i < flat.childrenLength(); i++) {
      children.add(decode(flat.children(i), place));
    }
    Map<String, String> metadata = new HashMap<>();
    for (int i = 0; i < flat.customMetadataLength(); i++) {
      metadata.put(flat.customMetadata(i).key(), flat.customMetadata(i).value());
    }
    ArrowType type;
    if (flat.typeType() == org.apache.arrow.flatbuf.Type.Decimal) {
      Decimal decimal = (Decimal) flat.type(new Decimal());
      type = new ArrowType.Decimal(decimal.precision(), decimal.scale(), decimal.bitWidth());
    } else {
      type = ArrowType.getTypeForField(flat);
    }
    return new Field(name, new FieldType(flat.nullable(), type, null, metadata), children);
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
