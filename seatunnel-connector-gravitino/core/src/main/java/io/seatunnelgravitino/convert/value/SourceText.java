package io.seatunnelgravitino.convert.value;

import io.seatunnelgravitino.model.TypeKinds;
import java.math.BigDecimal;
import java.util.function.Function;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/**
 * Values as databases print them. They are trusted to fit their column, so only form is checked.
 */
public final class SourceText {
  private SourceText() {}

  /** Whether a column of the type, read as text, is what its database prints and can read back. */
  public static boolean isPrinted(Type stored) {
    return !TypeKinds.isBytes(stored) && !(stored instanceof Types.BooleanType);
  }

  /** For text, numbers and zoneless times. The function throws {@link Refusal}. */
  public static Function<String, Object> parser(Type stored) {
    Type type = TypeKinds.signed(stored);
    if (TypeKinds.isText(type)) {
      return text -> text;
    }
    if (TypeKinds.isDecimal(type)) {
      return text -> {
        try {
          return new BigDecimal(text);
        } catch (NumberFormatException notANumber) {
          throw Values.doesNotFit(text, type);
        }
      };
    }
    switch (type.name()) {
      case BYTE:
        return Byte::valueOf;
      case SHORT:
        return Short::valueOf;
      case INTEGER:
        return Integer::valueOf;
      case LONG:
        return Long::valueOf;
      case FLOAT:
        return Float::valueOf;
      case DOUBLE:
        return Double::valueOf;
      default:
        return TextParser.unchecked(type);
    }
  }
}
