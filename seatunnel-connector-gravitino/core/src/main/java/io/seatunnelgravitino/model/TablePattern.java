package io.seatunnelgravitino.model;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A table id in which an unquoted {@code *} stands for any run of characters. */
public final class TablePattern {
  private final String text;
  private final IdParts parts;
  private final Pattern[] patterns = new Pattern[3];

  public TablePattern(String text) {
    this.text = text;
    this.parts = new IdParts(text);
    for (int part = 0; part < 3; part++) {
      String quoted = Pattern.quote(parts.get(part));
      patterns[part] =
          Pattern.compile(isWild(part) ? quoted.replace("*", "\\E.*\\Q") : quoted, Pattern.DOTALL);
    }
  }

  private boolean isWild(int part) {
    return !parts.isQuoted(part) && parts.get(part).contains("*");
  }

  public boolean isWild() {
    return isWild(0) || isWild(1) || isWild(2);
  }

  public boolean matches(TableId id) {
    return patterns[0].matcher(id.catalog()).matches()
        && patterns[1].matcher(id.schema()).matches()
        && patterns[2].matcher(id.name()).matches();
  }

  /** The ids that match. A level is listed only where its part is wild. */
  public List<TableId> expand(
      Supplier<List<String>> catalogs,
      Function<String, List<String>> schemas,
      BiFunction<String, String, List<String>> tables) {
    List<TableId> ids = new ArrayList<>();
    for (String catalog : names(0, catalogs)) {
      for (String schema : names(1, () -> schemas.apply(catalog))) {
        boolean mustList = isWild();
        for (String name :
            mustList
                ? matching(2, tables.apply(catalog, schema))
                : ImmutableList.of(parts.get(2))) {
          ids.add(new TableId(catalog, schema, name));
        }
      }
    }
    return ids;
  }

  private List<String> names(int part, Supplier<List<String>> all) {
    return isWild(part) ? matching(part, all.get()) : ImmutableList.of(parts.get(part));
  }

  private List<String> matching(int part, List<String> names) {
    return names.stream()
        .filter(name -> patterns[part].matcher(name).matches())
        .sorted()
        .collect(Collectors.toList());
  }

  @Override
  public String toString() {
    return text;
  }
}
