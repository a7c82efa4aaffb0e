package io.seatunnelgravitino.convert;

import io.seatunnelgravitino.model.Dialects;
import io.seatunnelgravitino.model.MysqlTypeNames;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** The real types behind the native names that Gravitino passes on as external types. */
final class ExternalTypes {
  private static final Pattern NAME =
      Pattern.compile(
          "([a-z]+)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?( unsigned)?( zerofill)?");

  private ExternalTypes() {}

  /** The same type where its name is not known, which makes it a string. */
  static Type resolve(Types.ExternalType type, @Nullable String dialect) {
    Matcher matcher = NAME.matcher(type.catalogString().trim().toLowerCase(Locale.ROOT));
    if (!matcher.matches()) {
      return type;
    }
    String name = matcher.group(1);
    int size = matcher.group(2) == null ? 0 : Integer.parseInt(matcher.group(2));
    switch (name) {
      case "smallserial":
        return Types.ShortType.get();
      case "serial":
        return Types.IntegerType.get();
      case "bigserial":
        return Types.LongType.get();
      case "decimal":
      case "numeric":
        return size == 0
            ? TypeKinds.UNBOUNDED_DECIMAL
            : TypeKinds.decimal(
                size, matcher.group(3) == null ? 0 : Integer.parseInt(matcher.group(3)));
      default:
        // Names such as bit and geometry mean text in PostgreSQL, which reports them in lower case.
        boolean postgresql =
            dialect == null
                ? type.catalogString().matches("(bit|geometry).*")
                : dialect.equals(Dialects.POSTGRESQL);
        boolean unsigned = matcher.group(4) != null || matcher.group(5) != null;
        return postgresql ? type : MysqlTypeNames.known(name, size, unsigned).orElse(type);
    }
  }
}
