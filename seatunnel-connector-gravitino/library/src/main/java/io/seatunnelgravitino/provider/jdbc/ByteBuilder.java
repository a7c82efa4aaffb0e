package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Bytes that grow at their end, and that can be read and written in place. */
public final class ByteBuilder {
  private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(UTF_8);

  /** So that the small fields after a large one do not make the array grow by half. */
  private static final int ROOM_AFTER_LARGE = 1 << 10;

  private byte[] array;
  private int size;

  public ByteBuilder(int capacity) {
    array = new byte[capacity];
  }

  /** Valid up to {@link #size}, and until more is added. */
  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  public void setSize(int value) {
    size = value;
  }

  /** The array, with room for so many more bytes. */
  public byte[] reserve(long more) {
    if (array.length - size < more) {
      array =
          Arrays.copyOf(
              array,
              Math.toIntExact(Math.max(size + more + ROOM_AFTER_LARGE, array.length * 3L / 2)));
    }
    return array;
  }

  public ByteBuilder add(char ascii) {
    reserve(1)[size++] = (byte) ascii;
    return this;
  }

  public ByteBuilder add(byte[] bytes, int start, int length) {
    System.arraycopy(bytes, start, reserve(length), size, length);
    size += length;
    return this;
  }

  public ByteBuilder add(byte[] bytes) {
    return add(bytes, 0, bytes.length);
  }

  /** Most significant byte first. */
  void addInt(int value) {
    byte[] out = reserve(4);
    out[size] = (byte) (value >> 24);
    out[size + 1] = (byte) (value >> 16);
    out[size + 2] = (byte) (value >> 8);
    out[size + 3] = (byte) value;
    size += 4;
  }

  public ByteBuilder addHex(byte[] bytes, int start, int length) {
    byte[] out = reserve(2L * length);
    int at = size;
    for (int i = start; i < start + length; i++) {
      out[at++] = HEX_DIGITS[bytes[i] >> 4 & 15];
      out[at++] = HEX_DIGITS[bytes[i] & 15];
    }
    size = at;
    return this;
  }

  @Override
  public String toString() {
    return new String(array, 0, size, UTF_8);
  }
}
