package io.seatunnelgravitino.cli.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.TypeDescription;
import org.apache.orc.protobuf.CodedInputStream;
import org.apache.orc.protobuf.WireFormat;

/**
 * Reads and writes the end of an ORC file, where its schema is. ORC's own reader and writer would
 * bring 50 MB of Hadoop with them.
 */
final class OrcFooter {
  static final byte[] MAGIC = "ORC".getBytes(UTF_8);

  private static final int MAX_CHUNK_BYTES = 1 << 23;
  // A footer also lists every stripe and each column's statistics.
  private static final int MAX_FOOTER_BYTES = 32 << 20;

  private OrcFooter() {}

  /** A whole file, of no rows. */
  static byte[] emptyFile(TypeDescription schema) {
    List<OrcProto.Type> types =
        Lists.transform(OrcUtils.getOrcTypes(schema), type -> quoted(type, name -> true));
    OrcProto.ColumnStatistics noValues =
        OrcProto.ColumnStatistics.newBuilder().setNumberOfValues(0).setHasNull(false).build();
    byte[] footer =
        OrcProto.Footer.newBuilder()
            .setHeaderLength(MAGIC.length)
            .setContentLength(MAGIC.length)
            .setNumberOfRows(0)
            .addAllTypes(types)
            .addAllStatistics(Collections.nCopies(types.size(), noValues))
            .build()
            .toByteArray();
    byte[] postscript =
        OrcProto.PostScript.newBuilder()
            .setFooterLength(footer.length)
            .setCompression(OrcProto.CompressionKind.NONE)
            .addAllVersion(List.of(0, 12))
            .setMetadataLength(0)
            .setMagic("ORC")
            .build()
            .toByteArray();
    return com.google.common.primitives.Bytes.concat(
        MAGIC, footer, postscript, new byte[] {(byte) postscript.length});
  }

  /** The file's types, flat and in the order of a walk from the root. */
  static List<OrcProto.Type> types(SchemaFile file) throws IOException {
    if (!file.startsWith(MAGIC)) {
      throw file.atByte(0, "not an ORC file: it does not begin with ORC");
    }
    long last = file.bytes().size() - 1;
    int postscriptLength = Byte.toUnsignedInt(file.part(last, 1, "last byte")[0]);
    long offset = last - postscriptLength;
    byte[] stored = file.part(offset, postscriptLength, "postscript");
    try {
      if (!new String(stored, StandardCharsets.ISO_8859_1).endsWith("ORC")) {
        throw file.atByte(last + 1, "the file is cut short or damaged: it has no ORC postscript");
      }
      OrcProto.PostScript postscript = OrcProto.PostScript.parseFrom(stored);
      if (postscript.getUnknownFields().hasField(OrcProto.PostScript.COMPRESSION_FIELD_NUMBER)) {
        throw file.atByte(offset, "the compression is none of zlib, snappy, lzo, lz4 and zstd");
      }
      offset -= postscript.getFooterLength();
      byte[] footer = file.part(offset, postscript.getFooterLength(), "footer");
      return typesIn(decompress(footer, postscript.getCompression()));
    } catch (BadInput e) {
      throw e;
    } catch (IOException | DataFormatException | RuntimeException e) {
      throw file.atByte(offset, "the ORC footer is damaged: " + e.getMessage());
    }
  }

  /** Passes over all else in the footer, which as objects may take many times its size. */
  private static List<OrcProto.Type> typesIn(byte[] footer) throws IOException {
    List<OrcProto.Type> types = new ArrayList<>();
    CodedInputStream input = CodedInputStream.newInstance(footer);
    for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
      if (WireFormat.getTagFieldNumber(tag) != OrcProto.Footer.TYPES_FIELD_NUMBER) {
        input.skipField(tag);
      } else if (types.size() <= Place.MAX_FIELDS) {
        types.add(
            quoted(OrcProto.Type.parseFrom(input.readBytes()), name -> !name.startsWith("`")));
      } else {
        throw new IOException(Place.TOO_WIDE);
      }
    }
    return types;
  }

  /** ORC reads each stored name as a quoted one, and would cut it at a single backtick. */
  private static OrcProto.Type quoted(OrcProto.Type type, Predicate<String> bare) {
    OrcProto.Type.Builder quoted = type.toBuilder().clearFieldNames();
    for (String name : type.getFieldNamesList()) {
      quoted.addFieldNames(
          name.contains("`") && bare.test(name) ? "`" + name.replace("`", "``") + "`" : name);
    }
    return quoted.build();
  }

  private static byte[] decompress(byte[] stored, OrcProto.CompressionKind kind)
      throws IOException, DataFormatException {
    if (kind == OrcProto.CompressionKind.NONE) {
      return stored;
    }
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    byte[] buffer = new byte[MAX_CHUNK_BYTES];
    ByteBuffer chunks = ByteBuffer.wrap(stored).order(java.nio.ByteOrder.LITTLE_ENDIAN);
    while (chunks.hasRemaining()) {
      // Three bytes: the chunk's length, doubled, plus one if it was stored as it is.
      int header = chunks.getChar() | Byte.toUnsignedInt(chunks.get()) << 16;
      byte[] chunk = new byte[header >>> 1];
      chunks.get(chunk);
      if ((header & 1) == 1) {
        plain.write(chunk);
      } else {
        plain.write(buffer, 0, expand(kind, chunk, buffer));
      }
      if (plain.size() > MAX_FOOTER_BYTES) {
        throw new IOException("it expands to more than 32 MB");
      }
    }
    return plain.toByteArray();
  }

  private static int expand(OrcProto.CompressionKind kind, byte[] chunk, byte[] buffer)
      throws DataFormatException {
    Decompressor decompressor =
        switch (kind) {
          case SNAPPY -> new SnappyDecompressor();
          case LZO -> new LzoDecompressor();
          case LZ4 -> new Lz4Decompressor();
          case ZSTD -> new ZstdDecompressor();
          case ZLIB, NONE -> null;
        };
    if (decompressor != null) {
      return decompressor.decompress(chunk, 0, chunk.length, buffer, 0, buffer.length);
    }
    Inflater inflater = new Inflater(true);
    try {
      inflater.setInput(chunk);
      return inflater.inflate(buffer);
    } finally {
      inflater.end();
    }
  }
}
