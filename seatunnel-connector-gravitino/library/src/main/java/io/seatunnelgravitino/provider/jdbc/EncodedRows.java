package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rows for some columns of a target. A field is its value's text as the database reads it, in
 * UTF-8, or in a column of bytes the bytes themselves. In binary rows it is the database's own
 * form.
 */
public final class EncodedRows {
  private final List<ColumnDefinition> columns;
  private final PackedRows rows;
  private final boolean binary;

  public EncodedRows(List<ColumnDefinition> columns, PackedRows rows, boolean binary) {
    this.columns = columns;
    this.rows = rows;
    this.binary = binary;
  }

  /** Each with the type that its values are written as. */
  public List<ColumnDefinition> columns() {
    return columns;
  }

  public List<String> names() {
    return Lists.transform(columns, ColumnDefinition::name);
  }

  public PackedRows rows() {
    return rows;
  }

  public boolean isBinary() {
    return binary;
  }

  EncodedRows select(BitSet positions, int[] fields) {
    return new EncodedRows(
        Arrays.stream(fields).mapToObj(columns::get).collect(Collectors.toList()),
        rows.select(positions, fields),
        binary);
  }

  EncodedRows select(BitSet positions) {
    return positions.cardinality() == rows.count()
        ? this
        : select(positions, IntStream.range(0, columns.size()).toArray());
  }

  /** The highest whole number in a column, if it has any. */
  OptionalLong highest(int field) {
    long highest = Long.MIN_VALUE;
    boolean integers = !binary || TypeKinds.isInteger(columns.get(field).dataType());
    for (PackedRows.Cursor row = rows.cursor(); integers && row.next(); ) {
      if (!row.isNull(field)) {
        highest = Math.max(highest, wholeNumber(row, field));
      }
    }
    return highest == Long.MIN_VALUE ? OptionalLong.empty() : OptionalLong.of(highest);
  }

  private long wholeNumber(PackedRows.Cursor row, int field) {
    if (binary) {
      long value = row.array()[row.start(field)];
      for (int i = 1; i < row.length(field); i++) {
        value = value << 8 | (row.array()[row.start(field) + i] & 0xff);
      }
      return value;
    }
    Long parsed = Longs.tryParse(row.text(field));
    return parsed == null ? Long.MIN_VALUE : parsed;
  }
}
