package io.seatunnelgravitino.cli.diff;

import io.seatunnelgravitino.cli.schema.FieldPath;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.model.TypeVisitor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.gravitino.rel.types.Types.StructType.Field;
import org.jspecify.annotations.Nullable;

/** Finds, among siblings, which earlier field each later one is. */
final class FieldMatching {
  /** A field and where it stands; {@code id} only if that is a real one. */
  record Side(Field field, FieldPath path, @Nullable Integer id) {
    static List<Side> of(List<Field> fields, FieldPath parent, SchemaDocument document) {
      List<Side> sides = new ArrayList<>();
      for (Field field : fields) {
        FieldPath path = parent.child(field.name());
        sides.add(new Side(field, path, document.fieldIds().get(path)));
      }
      return sides;
    }

    List<Side> within(SchemaDocument document) {
      return of(TypeVisitor.members(field.type()), path, document);
    }
  }

  private FieldMatching() {}

  /** By ID where both fields have one, else by name. The result is keyed by the later path. */
  static Map<FieldPath, Side> match(List<Side> before, List<Side> after) {
    Map<Integer, Side> byId = new HashMap<>();
    Map<String, Side> unmatchedByName = new HashMap<>();
    for (Side old : before) {
      unmatchedByName.put(old.field().name(), old);
      if (old.id() != null) {
        byId.put(old.id(), old);
      }
    }
    Map<FieldPath, Side> matches = new HashMap<>();
    for (Side now : after) {
      Side old = byId.get(now.id());
      if (old != null) {
        matches.put(now.path(), old);
        unmatchedByName.remove(old.field().name());
      }
    }
    for (Side now : after) {
      Side old = unmatchedByName.get(now.field().name());
      if (old != null && (old.id() == null || now.id() == null)) {
        matches.putIfAbsent(now.path(), old);
      }
    }
    return matches;
  }
}
