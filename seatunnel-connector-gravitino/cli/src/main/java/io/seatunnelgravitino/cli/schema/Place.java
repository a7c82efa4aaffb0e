package io.seatunnelgravitino.cli.schema;

import io.seatunnelgravitino.error.Report;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Where a walk over a schema stands. It names the field in what it reports, and bounds the walk.
 */
public final class Place {
  public static final int MAX_DEPTH = 64;
  public static final int MAX_FIELDS = 20_000;
  public static final String TOO_DEEP = "nested more than " + MAX_DEPTH + " levels deep";
  public static final String TOO_WIDE = "more than " + MAX_FIELDS + " columns and nested fields";

  /** What all places of one walk share. */
  private record Walk(Object origin, Report report, Set<String> retyped, AtomicInteger visited) {}

  private final Walk walk;
  private final FieldPath path;

  private Place(Walk walk, FieldPath path) {
    this.walk = walk;
    this.path = path;
  }

  /**
   * The start of one walk over the schema of a file or a table.
   *
   * @param retyped the columns that the user gives a type, which settles all doubts about them
   */
  public static Place root(Object origin, Report report, Set<String> retyped) {
    return new Place(new Walk(origin, report, retyped, new AtomicInteger()), FieldPath.ROOT);
  }

  /** The start of another walk over the same schema. */
  public Place restart() {
    return root(walk.origin(), walk.report(), walk.retyped());
  }

  public Place child(String name) {
    if (path.depth() >= MAX_DEPTH) {
      throw new BadInput(walk.origin() + ", column " + path.names().get(0), TOO_DEEP);
    }
    Place child = new Place(walk, path.child(name));
    if (walk.visited().incrementAndGet() > MAX_FIELDS) {
      throw child.malformed(TOO_WIDE);
    }
    return child;
  }

  public FieldPath path() {
    return path;
  }

  /** Says what is not carried over. */
  public void note(String text) {
    if (!retyped()) {
      walk.report().note(this, text);
    }
  }

  /** Refuses this field, and returns a type to go on with, so that all refusals come together. */
  public Type refuse(String text) {
    if (!retyped()) {
      walk.report().problem(this, text);
    }
    return Types.StringType.get();
  }

  private boolean retyped() {
    return path.depth() > 0 && walk.retyped().contains(path.names().get(0));
  }

  public BadInput malformed(@Nullable String reason) {
    return new BadInput(this, reason);
  }

  @Override
  public String toString() {
    return path.depth() == 0 ? walk.origin().toString() : walk.origin() + ", column " + path;
  }
}
