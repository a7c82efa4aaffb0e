package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows as bytes, with no object for a row or a value. A row is a two-byte count of fields, and a
 * field is a four-byte length, -1 for NULL, and its bytes. That is also the layout of PostgreSQL's
 * binary COPY, so such rows pass through as they are.
 */
public final class PackedRows {
  /** Rows are kept, and read from a source, in chunks of about this size. */
  private static final int CHUNK_BYTES = 64 << 10;

  private static final int ROOM_FOR_LAST_ROW = 2 << 10;

  private final int fields;
  private final List<ByteBuilder> chunks = new ArrayList<>();
  private ByteBuilder last;
  private long bytesBeforeLast;
  private int count;

  public PackedRows(int fields) {
    this(fields, 1 << 8);
  }

  private PackedRows(int fields, int capacity) {
    this.fields = fields;
    this.last = new ByteBuilder(capacity);
    chunks.add(last);
  }

  public int count() {
    return count;
  }

  public long bytes() {
    return bytesBeforeLast + last.size();
  }

  public List<ByteBuilder> chunks() {
    return chunks;
  }

  /** Hands these rows on if they fill a chunk. Returns the rows to add the next one to. */
  public PackedRows passOnIfFull(Consumer<PackedRows> next) {
    if (bytes() < CHUNK_BYTES) {
      return this;
    }
    next.accept(this);
    return new PackedRows(fields, CHUNK_BYTES + ROOM_FOR_LAST_ROW);
  }

  private void makeRoomForRow() {
    if (last.size() >= CHUNK_BYTES) {
      continueIn(new ByteBuilder(CHUNK_BYTES + ROOM_FOR_LAST_ROW));
    }
    count++;
  }

  private void continueIn(ByteBuilder chunk) {
    bytesBeforeLast += last.size();
    last = chunk;
    chunks.add(chunk);
  }

  /** Each of the row's fields must follow. */
  public void startRow() {
    makeRoomForRow();
    last.add((char) (fields >> 8)).add((char) fields);
  }

  public void addField(byte @Nullable [] value) {
    if (value == null) {
      last.addInt(-1);
    } else {
      addField(value, 0, value.length);
    }
  }

  public void addField(byte[] bytes, int start, int length) {
    last.addInt(length);
    last.add(bytes, start, length);
  }

  /** Adds a whole row that has the layout already. */
  public void addRow(byte[] bytes, int start, int length) {
    makeRoomForRow();
    last.add(bytes, start, length);
  }

  /** Takes the other's chunks over; it must not be used again. */
  void addAll(PackedRows other) {
    other.chunks.forEach(this::continueIn);
    count += other.count;
  }

  /** The rows at these positions, with only these fields. */
  PackedRows select(BitSet positions, int[] kept) {
    PackedRows selected = new PackedRows(kept.length);
    Cursor row = new Cursor();
    for (int position = 0; position < positions.length() && row.next(); position++) {
      if (positions.get(position)) {
        selected.startRow();
        for (int field : kept) {
          row.copyField(field, selected);
        }
      }
    }
    return selected;
  }

  public Cursor cursor() {
    return new Cursor();
  }

  /** Goes through the rows once. */
  public final class Cursor {
    private final int[] starts = new int[fields];
    private final int[] lengths = new int[fields];
    private int chunk;
    private int at;
    private byte[] array = chunks.get(0).array();

    public boolean next() {
      while (at == chunks.get(chunk).size()) {
        if (chunk + 1 == chunks.size()) {
          return false;
        }
        array = chunks.get(++chunk).array();
        at = 0;
      }
      byte[] bytes = array;
      int position = at + 2;
      for (int field = 0; field < starts.length; field++) {
        int length =
            Ints.fromBytes(
                bytes[position], bytes[position + 1], bytes[position + 2], bytes[position + 3]);
        starts[field] = position + 4;
        lengths[field] = length;
        position += 4 + Math.max(length, 0);
      }
      at = position;
      return true;
    }

    /** The array that the row's fields are in. */
    public byte[] array() {
      return array;
    }

    public int start(int field) {
      return starts[field];
    }

    public int length(int field) {
      return lengths[field];
    }

    public boolean isNull(int field) {
      return lengths[field] < 0;
    }

    public String text(int field) {
      return new String(array, starts[field], lengths[field], UTF_8);
    }

    public byte[] bytes(int field) {
      return Arrays.copyOfRange(array, starts[field], starts[field] + lengths[field]);
    }

    void copyField(int field, PackedRows into) {
      into.last.add(array, starts[field] - 4, 4 + Math.max(lengths[field], 0));
    }

    /** Copies the first so many fields. */
    void copyFields(int count, PackedRows into) {
      int from = starts[0] - 4;
      into.last.add(array, from, starts[count - 1] + Math.max(lengths[count - 1], 0) - from);
    }

    /** Equal for two rows if these fields have the same bytes. */
    ByteBuffer identity(int[] key) {
      ByteBuilder parts = new ByteBuilder(16);
      for (int field : key) {
        parts.add(array, starts[field] - 4, 4 + Math.max(lengths[field], 0));
      }
      return ByteBuffer.wrap(parts.array(), 0, parts.size());
    }
  }
}
