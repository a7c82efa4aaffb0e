package io.seatunnelgravitino.model;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import io.seatunnelgravitino.error.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;

/**
 * The walk over a nested Gravitino type. Members are visited before the list, map or struct that
 * holds them, which is then given their results. An instance serves one walk.
 *
 * <p>To work on values, let the result be a function: the type is then walked once, not per row.
 */
public abstract class TypeVisitor<R> {

  private final List<Type> parents = new ArrayList<>();
  private final List<String> path = new ArrayList<>();

  /** Any type that is not a list, a map or a struct. */
  protected abstract R leaf(Type type);

  protected abstract R list(Types.ListType list, R element);

  protected abstract R map(Types.MapType map, R key, R value);

  protected abstract R struct(Types.StructType struct, List<R> fields);

  /** Throws {@link Refusal} for a type that is nested too deeply. */
  public final R visit(Type type) {
    checkDepth(path.size());
    List<R> results = new ArrayList<>();
    for (Field member : members(type)) {
      parents.add(type);
      path.add(member.name());
      results.add(visit(member.type()));
      path.remove(path.size() - 1);
      parents.remove(parents.size() - 1);
    }
    switch (type.name()) {
      case LIST:
        return list((Types.ListType) type, results.get(0));
      case MAP:
        return map((Types.MapType) type, results.get(0), results.get(1));
      case STRUCT:
        return struct((Types.StructType) type, results);
      default:
        return leaf(type);
    }
  }

  /** What a type holds directly: its fields, its "element", or its "key" and "value". */
  public static List<Field> members(Type type) {
    switch (type.name()) {
      case LIST:
        Types.ListType list = (Types.ListType) type;
        return ImmutableList.of(
            Field.of("element", list.elementType(), list.elementNullable(), null));
      case MAP:
        Types.MapType map = (Types.MapType) type;
        return ImmutableList.of(
            Field.notNullField("key", map.keyType()),
            Field.of("value", map.valueType(), map.valueNullable(), null));
      case STRUCT:
        return ImmutableList.copyOf(((Types.StructType) type).fields());
      default:
        return ImmutableList.of();
    }
  }

  /** The names of the members that lead to the type being visited, outermost first. */
  protected final List<String> path() {
    return path;
  }

  /** For each name in {@link #path}, the type that it is a member of. */
  protected final List<Type> parents() {
    return parents;
  }

  /** Combines each field of a struct with its result. */
  protected final <T> Stream<T> zip(
      Types.StructType struct, List<R> results, BiFunction<Field, R, T> combine) {
    return Streams.zip(Arrays.stream(struct.fields()), results.stream(), combine);
  }

  /** A visitor that only prints overrides this, so that a refused type can still be shown. */
  protected void checkDepth(int depth) {
    refuseIfTooDeep(depth);
  }

  static void refuseIfTooDeep(int depth) {
    if (depth > TypeNames.MAX_DEPTH) {
      throw new Refusal("the type is nested more than " + TypeNames.MAX_DEPTH + " levels deep.");
    }
  }
}
