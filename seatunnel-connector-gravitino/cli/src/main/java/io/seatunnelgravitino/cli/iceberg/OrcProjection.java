package io.seatunnelgravitino.cli.iceberg;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.cli.schema.FieldPath;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.orc.ORCSchemaUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Which column of an ORC file feeds each column of a table. */
public final class OrcProjection {
  /** What a table column gets: a file column, or nothing; and why. */
  public record Feed(String tableColumn, @Nullable String fileColumn, String how) {}

  private OrcProjection() {}

  /**
   * One feed for each column and nested field of the table.
   *
   * @param matchedByName for each table field, the file's field of that name where one lacks an ID
   */
  public static List<Feed> feeds(
      SchemaDocument table, SchemaDocument file, Map<FieldPath, FieldPath> matchedByName) {
    Map<Integer, String> projected = new HashMap<>();
    Map<String, String> unreadable = new HashMap<>();
    if (!table.fieldIds().isEmpty() && !file.fieldIds().isEmpty()) {
      project(requireNonNull(table.iceberg()), file, projected, unreadable);
    }
    List<Feed> feeds = new ArrayList<>();
    for (FieldPath path : Fields.paths(Fields.of(table.table()), FieldPath.ROOT)) {
      Integer id = table.fieldIds().get(path);
      String failure = unreadable.get(path.names().get(0));
      if (matchedByName.containsKey(path)) {
        feeds.add(new Feed(path.toString(), matchedByName.get(path).toString(), "by name"));
      } else if (failure != null) {
        feeds.add(new Feed(path.toString(), null, "cannot be read: " + failure));
      } else if (projected.containsKey(id)) {
        feeds.add(new Feed(path.toString(), projected.get(id), "by ID " + id));
      } else {
        feeds.add(new Feed(path.toString(), null, "not in the file"));
      }
    }
    return feeds;
  }

  /** Projects column by column, so that one that cannot be read does not hide the others. */
  private static void project(
      Schema table,
      SchemaDocument file,
      Map<Integer, String> projected,
      Map<String, String> unreadable) {
    TypeDescription stored = requireNonNull(file.orc());
    Map<Integer, String> fileNames = ORCSchemaUtil.idToOrcName(requireNonNull(file.iceberg()));
    Set<Integer> realIds = Set.copyOf(file.fieldIds().values());
    Deque<List<NestedField>> pending = new ArrayDeque<>(List.of(table.columns()));
    while (!pending.isEmpty()) {
      List<NestedField> columns = pending.pop();
      try {
        TypeDescription reader = ORCSchemaUtil.buildOrcProjection(new Schema(columns), stored);
        ORCSchemaUtil.idToOrcName(ORCSchemaUtil.convert(reader))
            .forEach(
                (id, name) -> {
                  // For a field that the file lacks, the projection makes up a name.
                  if (realIds.contains(id) && name.equals(fileNames.get(id))) {
                    projected.put(id, name.replaceAll("`(\\w+)`", "$1"));
                  }
                });
      } catch (IllegalArgumentException | UnsupportedOperationException e) {
        if (columns.size() == 1) {
          unreadable.put(columns.get(0).name(), String.valueOf(e.getMessage()));
        } else {
          pending.addAll(Lists.partition(columns, (columns.size() + 1) / 2));
        }
      }
    }
  }
}
