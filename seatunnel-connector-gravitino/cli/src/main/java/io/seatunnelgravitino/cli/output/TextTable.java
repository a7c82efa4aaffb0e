package io.seatunnelgravitino.cli.output;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows of text in aligned columns, for people. */
public final class TextTable {
  /** One long cell, such as a deep struct, should not push every other row apart. */
  private static final int MAX_PADDING = 40;

  private final List<List<String>> rows = new ArrayList<>();

  public TextTable(String... headings) {
    row((Object[]) headings);
  }

  public void row(@Nullable Object... cells) {
    rows.add(Arrays.stream(cells).map(cell -> printable(Objects.toString(cell, ""))).toList());
  }

  /** Names and comments come from others, and must not steer the terminal. */
  public static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  /** The lines of the table, without the columns that no row fills. */
  public List<String> lines() {
    List<StringBuilder> lines = rows.stream().map(row -> new StringBuilder()).toList();
    for (int column = 0; column < rows.get(0).size(); column++) {
      int index = column;
      List<String> cells = rows.stream().map(row -> row.get(index)).toList();
      if (cells.stream().skip(1).allMatch(String::isEmpty)) {
        continue;
      }
      int width =
          cells.stream().mapToInt(String::length).filter(n -> n <= MAX_PADDING).max().orElse(0);
      for (int row = 0; row < cells.size(); row++) {
        lines.get(row).append(Strings.padEnd(cells.get(row), width, ' ')).append("  ");
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).toList();
  }
}
