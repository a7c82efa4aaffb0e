package io.seatunnelgravitino.cli.schema;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.stream.Collectors;

/** The names from a column down to one of its nested fields. A name may hold dots. */
public record FieldPath(List<String> names) {
  public static final FieldPath ROOT = new FieldPath(List.of());

  public FieldPath child(String name) {
    return new FieldPath(ImmutableList.<String>builder().addAll(names).add(name).build());
  }

  public int depth() {
    return names.size();
  }

  @Override
  public String toString() {
    return names.stream()
        .map(name -> name.contains(".") || name.isEmpty() ? "`" + name + "`" : name)
        .collect(Collectors.joining("."));
  }
}
