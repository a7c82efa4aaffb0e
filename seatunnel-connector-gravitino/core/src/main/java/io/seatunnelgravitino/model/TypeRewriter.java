package io.seatunnelgravitino.model;

import io.seatunnelgravitino.error.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;

/** Rebuilds a type around new leaves, with the same field names, nullability and comments. */
public abstract class TypeRewriter extends TypeVisitor<Type> {
  /** Replaces every leaf. All refusals are thrown as one, each with its nested path. */
  public static Type mapLeaves(Type type, UnaryOperator<Type> replace) {
    List<String> refusals = new ArrayList<>();
    Type rewritten =
        new TypeRewriter() {
          @Override
          protected Type leaf(Type leaf) {
            try {
              return replace.apply(leaf);
            } catch (Refusal refusal) {
              String where = path().isEmpty() ? "" : "at " + String.join(".", path()) + ", ";
              refusals.add(where + refusal.reason());
              return leaf;
            }
          }
        }.visit(type);
    if (!refusals.isEmpty()) {
      throw new Refusal(String.join(" ", refusals));
    }
    return rewritten;
  }

  @Override
  protected Type list(Types.ListType list, Type element) {
    return Types.ListType.of(element, list.elementNullable());
  }

  @Override
  protected Type map(Types.MapType map, Type key, Type value) {
    return Types.MapType.of(key, value, map.valueNullable());
  }

  @Override
  protected Type struct(Types.StructType struct, List<Type> fields) {
    return Types.StructType.of(
        zip(
                struct,
                fields,
                (old, type) -> Field.of(old.name(), type, old.nullable(), old.comment()))
            .toArray(Field[]::new));
  }
}
