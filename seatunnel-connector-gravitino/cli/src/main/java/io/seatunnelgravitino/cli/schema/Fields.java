package io.seatunnelgravitino.cli.schema;

import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeVisitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;

/** Sees columns, struct fields, list elements and map entries as one kind of thing. */
public final class Fields {
  public static final String ELEMENT = "element";
  public static final String KEY = "key";
  public static final String VALUE = "value";

  private Fields() {}

  public static List<Field> of(TableDefinition table) {
    return Arrays.stream(table.columns())
        .map(c -> Field.of(c.name(), c.dataType(), c.nullable(), c.comment()))
        .toList();
  }

  public static TableDefinition table(String name, List<Field> columns) {
    return new TableDefinition(name, columns.stream().map(Fields::toColumn).toList());
  }

  public static ColumnDefinition toColumn(Field field) {
    return new ColumnDefinition(field.name(), field.type())
        .withNullable(field.nullable())
        .withComment(field.comment());
  }

  /** The paths of these fields and of all within them, parents first. */
  public static List<FieldPath> paths(List<Field> fields, FieldPath parent) {
    List<FieldPath> paths = new ArrayList<>();
    for (Field field : fields) {
      FieldPath path = parent.child(field.name());
      paths.add(path);
      paths.addAll(paths(TypeVisitor.members(field.type()), path));
    }
    return paths;
  }

  /** Visits these fields and all within them, parents first, each with its place. */
  public static void forEach(List<Field> fields, Place parent, BiConsumer<Field, Place> action) {
    for (Field field : fields) {
      Place place = parent.child(field.name());
      action.accept(field, place);
      forEach(TypeVisitor.members(field.type()), place, action);
    }
  }

  public static Type struct(List<Field> fields, Place place) {
    return fields.isEmpty()
        ? place.refuse("Gravitino has no struct without fields")
        : Types.StructType.of(fields.toArray(Field[]::new));
  }

  /** Rejects a name that stands twice among siblings, at any depth. */
  public static void requireDistinctNames(List<Field> fields, Place parent) {
    Set<FieldPath> seen = new HashSet<>();
    forEach(
        fields,
        parent,
        (field, place) -> {
          if (!seen.add(place.path())) {
            throw place.malformed("the name is used twice");
          }
        });
  }
}
