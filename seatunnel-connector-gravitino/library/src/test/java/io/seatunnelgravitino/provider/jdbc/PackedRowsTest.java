package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PackedRowsTest {
  private static final int FIELDS = 3;

  private final Random random = new Random(7);

  private List<List<String>> fill(PackedRows packed, int count) {
    List<List<String>> rows = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      List<String> row = new ArrayList<>();
      packed.startRow();
      for (int field = 0; field < FIELDS; field++) {
        int length = random.nextInt(200) == 0 ? 70_000 : random.nextInt(40) - 4;
        String value = length < 0 ? null : "é".repeat(length);
        row.add(value);
        packed.addField(value == null ? null : value.getBytes(UTF_8));
      }
      rows.add(row);
    }
    return rows;
  }

  private static List<List<String>> read(PackedRows packed, int fields) {
    List<List<String>> rows = new ArrayList<>();
    for (PackedRows.Cursor row = packed.cursor(); row.next(); ) {
      List<String> values = new ArrayList<>();
      for (int field = 0; field < fields; field++) {
        values.add(row.isNull(field) ? null : row.text(field));
      }
      rows.add(values);
    }
    return rows;
  }

  @Test
  void givesBackWhatWasAddedJoinedAndSelected() {
    PackedRows packed = new PackedRows(FIELDS);
    List<List<String>> rows = new ArrayList<>();
    for (int count : new int[] {0, 900, 1, 0, 2_000}) {
      PackedRows block = new PackedRows(FIELDS);
      rows.addAll(fill(block, count));
      packed.addAll(block);
      rows.addAll(fill(packed, count / 2));
    }
    BitSet some = new BitSet();
    random.ints(500, 0, rows.size()).forEach(some::set);

    assertThat(packed.count()).isEqualTo(rows.size());
    assertThat(read(packed, FIELDS)).isEqualTo(rows);
    assertThat(read(packed.select(some, new int[] {2, 0}), 2))
        .isEqualTo(
            some.stream()
                .mapToObj(rows::get)
                .map(row -> Arrays.asList(row.get(2), row.get(0)))
                .toList());
  }

  @Test
  void tellsKeysApartWhoseBytesOnlyJoinAlike() {
    PackedRows packed = new PackedRows(2);
    for (String[] key :
        new String[][] {{"ab", "c"}, {"a", "bc"}, {"abc", ""}, {"abc", null}, {"ab", "c"}}) {
      packed.startRow();
      Arrays.stream(key)
          .forEach(part -> packed.addField(part == null ? null : part.getBytes(UTF_8)));
    }
    Set<ByteBuffer> keys = new HashSet<>();
    for (PackedRows.Cursor row = packed.cursor(); row.next(); ) {
      keys.add(row.identity(new int[] {0, 1}));
    }

    assertThat(keys).hasSize(4);
  }
}
