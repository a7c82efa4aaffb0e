package io.seatunnelgravitino.cli.diff;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.seatunnelgravitino.cli.diff.FieldMatching.Side;
import io.seatunnelgravitino.cli.iceberg.OrcProjection;
import io.seatunnelgravitino.cli.schema.Aspect;
import io.seatunnelgravitino.cli.schema.FieldPath;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.Shown;
import io.seatunnelgravitino.model.Capacity;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.model.TypeVisitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.types.Type;
import org.jspecify.annotations.Nullable;

/** The changes that lead from one schema to another. */
public final class SchemaDiff {
  private final SchemaDocument before;
  private final SchemaDocument after;
  private final Set<Aspect> compared;
  private final Map<String, ColumnDefinition> columnsBefore;
  private final Map<String, ColumnDefinition> columnsAfter;
  private final List<Change> changes = new ArrayList<>();
  private final Map<String, String> newColumnNames = new HashMap<>();
  private final BiMap<FieldPath, FieldPath> matchedByName = HashBiMap.create();

  private SchemaDiff(SchemaDocument before, SchemaDocument after) {
    this.before = before;
    this.after = after;
    this.compared = Sets.intersection(before.stated(), after.stated());
    this.columnsBefore = Maps.uniqueIndex(before.table().columnList(), ColumnDefinition::name);
    this.columnsAfter = Maps.uniqueIndex(after.table().columnList(), ColumnDefinition::name);
  }

  public static SchemaDiff between(SchemaDocument before, SchemaDocument after) {
    SchemaDiff diff = new SchemaDiff(before, after);
    diff.compareSiblings(
        Side.of(Fields.of(before.table()), FieldPath.ROOT, before),
        Side.of(Fields.of(after.table()), FieldPath.ROOT, after),
        FieldPath.ROOT);
    diff.compareTables(before.table(), after.table());
    return diff;
  }

  public List<Change> changes() {
    return List.copyOf(changes);
  }

  public boolean matchesById() {
    return !before.fieldIds().isEmpty() && !after.fieldIds().isEmpty();
  }

  /** What only one side is able to state. */
  public List<Aspect> notCompared() {
    return Sets.symmetricDifference(before.stated(), after.stated()).stream().sorted().toList();
  }

  /** If a side is an ORC file, which of its columns feeds each column of the other side. */
  public List<OrcProjection.Feed> feeds() {
    if (before.orc() != null) {
      return OrcProjection.feeds(after, before, matchedByName.inverse());
    }
    return after.orc() == null ? List.of() : OrcProjection.feeds(before, after, matchedByName);
  }

  private void compareSiblings(List<Side> earlier, List<Side> later, FieldPath parent) {
    Map<FieldPath, Side> matches = FieldMatching.match(earlier, later);
    Set<FieldPath> kept = new LinkedHashSet<>();
    for (Side now : later) {
      Side old = matches.get(now.path());
      if (old == null) {
        boolean unfilled = !now.field().nullable() && !fillsItself(now.path());
        add(now.path(), unfilled ? "added, required and with no default" : "added", unfilled);
      } else {
        kept.add(old.path());
        compareFields(old, now);
      }
    }
    List<FieldPath> keptInOldOrder = new ArrayList<>();
    for (Side old : earlier) {
      if (kept.contains(old.path())) {
        keptInOldOrder.add(old.path());
      } else {
        add(old.path(), "dropped", true);
      }
    }
    compare(parent, "column order", lastNames(keptInOldOrder), lastNames(kept), false);
  }

  private boolean fillsItself(FieldPath path) {
    ColumnDefinition column = path.depth() == 1 ? columnsAfter.get(path.names().get(0)) : null;
    return column != null && (column.autoIncrement() || Shown.defaultOf(column) != null);
  }

  private void compareFields(Side old, Side now) {
    FieldPath path = now.path();
    if (old.id() == null || now.id() == null) {
      matchedByName.put(old.path(), path);
    }
    if (!old.field().name().equals(now.field().name())) {
      add(path, "renamed from " + old.field().name(), false);
    }
    Type from = old.field().type();
    Type to = now.field().type();
    if (from.name() == to.name() && !TypeVisitor.members(from).isEmpty()) {
      compareSiblings(old.within(before), now.within(after), path);
    } else if (!from.equals(to) && !sameTime(from, to)) {
      compare(path, "type", TypeNames.print(from), TypeNames.print(to), !Capacity.holds(to, from));
    }
    boolean nullable = now.field().nullable();
    if (compared.contains(Aspect.NULLABILITY) && old.field().nullable() != nullable) {
      add(path, nullable ? "NOT NULL -> nullable" : "nullable -> NOT NULL", !nullable);
    }
    if (compared.contains(Aspect.COMMENTS)) {
      compare(path, "comment", quoted(old.field().comment()), quoted(now.field().comment()), false);
    }
    if (path.depth() == 1) {
      newColumnNames.put(old.field().name(), now.field().name());
      compareColumns(
          requireNonNull(columnsBefore.get(old.field().name())),
          requireNonNull(columnsAfter.get(now.field().name())),
          path);
    }
  }

  /** A time that names no precision is the same as one that names the usual. */
  private static boolean sameTime(Type a, Type b) {
    return a instanceof Type.DateTimeType && Capacity.holds(a, b) && Capacity.holds(b, a);
  }

  private void compareColumns(ColumnDefinition old, ColumnDefinition now, FieldPath path) {
    // Rows that left the column out would now be rejected.
    boolean unfilled = !now.nullable() && !fillsItself(path);
    if (compared.contains(Aspect.DEFAULTS)) {
      compare(path, "default", Shown.defaultOf(old), Shown.defaultOf(now), unfilled);
    }
    if (compared.contains(Aspect.AUTO_INCREMENT) && old.autoIncrement() != now.autoIncrement()) {
      add(path, "auto-increment " + (now.autoIncrement() ? "added" : "dropped"), unfilled);
    }
  }

  private void compareTables(TableDefinition old, TableDefinition now) {
    FieldPath table = FieldPath.ROOT;
    List<String> oldKey = renamed(old.primaryKey());
    List<String> newKey = now.primaryKey();
    if (compared.contains(Aspect.PRIMARY_KEY) && !Set.copyOf(oldKey).equals(Set.copyOf(newKey))) {
      compare(table, "primary key", Shown.names(oldKey), Shown.names(newKey), true);
    }
    if (compared.contains(Aspect.UNIQUE_KEYS)) {
      Set<Set<String>> oldKeys = asSets(Shown.uniqueKeys(old).stream().map(this::renamed));
      Set<Set<String>> newKeys = asSets(Shown.uniqueKeys(now).stream());
      Sets.difference(newKeys, oldKeys)
          .forEach(key -> add(table, "unique key " + Shown.names(key) + " added", true));
      Sets.difference(oldKeys, newKeys)
          .forEach(key -> add(table, "unique key " + Shown.names(key) + " dropped", false));
    }
    if (compared.contains(Aspect.PARTITIONING)) {
      compare(
          table,
          "partitioning",
          Shown.names(Arrays.stream(old.partitioning()).map(this::printRenamed).toList()),
          Shown.names(Shown.partitioning(now)),
          false);
    }
    if (compared.contains(Aspect.TABLE_COMMENT)) {
      compare(table, "the table's comment", quoted(old.comment()), quoted(now.comment()), false);
    }
  }

  private void compare(
      FieldPath path, String what, @Nullable String old, @Nullable String now, boolean breaking) {
    if (!Objects.equals(old, now)) {
      String text = Objects.toString(old, "none") + " -> " + Objects.toString(now, "none");
      add(path, what + " " + text, breaking);
    }
  }

  private void add(FieldPath path, String text, boolean breaking) {
    changes.add(new Change(path, text, breaking));
  }

  private String renamed(String column) {
    return newColumnNames.getOrDefault(column, column);
  }

  private String printRenamed(Transform transform) {
    boolean onColumn = transform.references().length == 1;
    return Partitionings.print(
        onColumn ? Partitionings.renamed(transform, this::renamed) : transform);
  }

  private List<String> renamed(List<String> columns) {
    return columns.stream().map(this::renamed).toList();
  }

  private static Set<Set<String>> asSets(Stream<List<String>> keys) {
    return keys.<Set<String>>map(LinkedHashSet::new)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static @Nullable String lastNames(Collection<FieldPath> paths) {
    return Shown.names(paths.stream().map(path -> Iterables.getLast(path.names())).toList());
  }

  private static @Nullable String quoted(@Nullable String comment) {
    return Strings.isNullOrEmpty(comment) ? null : "'" + comment + "'";
  }
}
