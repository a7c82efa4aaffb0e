package io.seatunnelgravitino.provider.jdbc.mysql;

import com.google.common.base.Strings;
import io.seatunnelgravitino.convert.KnownDatabases;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnChange;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.JdbcRules;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.gravitino.rel.TableChange;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** What a MySQL or MariaDB catalog can hold, and how to ask Gravitino for it. */
public final class MysqlRules extends JdbcRules {
  static final NameRules NAMES = new NameRules("[\\w\\p{L}$/=-]+", 64, false, true);
  private static final Dialect SQL = new MysqlDialect();
  private static final int MAX_COLUMNS = 1017;

  /** Of MySQL's 2,048, Gravitino takes the rest for its own mark. */
  private static final int MAX_TABLE_COMMENT = 1950;

  private static final int MAX_VARCHAR = 16_383;
  private static final String UTF8 = " CHARACTER SET utf8mb4";

  private final Set<String> collations;
  private final boolean backslashEscapes;

  /**
   * @param collations all that the server has
   * @param backslashEscapes false if its sessions start with NO_BACKSLASH_ESCAPES
   */
  public MysqlRules(Set<String> collations, boolean backslashEscapes) {
    super(KnownDatabases.MYSQL);
    this.collations = collations;
    this.backslashEscapes = backslashEscapes;
  }

  @Override
  public NameRules names() {
    return NAMES;
  }

  /** The older binary collation ignores trailing spaces; the newer two tell every key apart. */
  private String exactCollation() {
    return Stream.of("utf8mb4_nopad_bin", "utf8mb4_0900_bin")
        .filter(collations::contains)
        .findFirst()
        .orElse("utf8mb4_bin");
  }

  @Override
  protected String nativeType(ColumnDefinition incoming, TableReport report) {
    Optional<String> asked = declaredExternal(incoming);
    if (asked.isPresent()) {
      return MysqlType.parse(asked.get())
          .filter(this::isUsable)
          .map(this::withCharset)
          .orElseThrow(
              () ->
                  new Refusal(
                      asked.get() + " is not a MySQL type that Gravitino can make and load."));
    }
    if (isOwn(incoming) && incoming.nativeType() != null) {
      MysqlType own = MysqlType.of(incoming);
      if (isUsable(own) && describes(own.type(), incoming)) {
        return withCharset(own);
      }
    }
    Type type = incoming.dataType();
    if (TypeKinds.isInstant(type) && !incoming.declared() && !isOwn(incoming)) {
      report.note(
          incoming.name(),
          "the zone: instants are kept in UTC as DATETIME, since TIMESTAMP ends in 2038");
      return "datetime(" + fraction(type) + ")";
    }
    if (TypeKinds.isDecimal(type) && !(type instanceof Types.DecimalType)) {
      report.note(
          incoming.name(),
          "the type "
              + incoming.typeLabel()
              + ", with which Gravitino could not load the table; its values are kept as text");
    }
    return typeNameOf(type, incoming.declared());
  }

  /**
   * Labels outside the basic plane are described as question marks, so such a type cannot be
   * copied.
   */
  private boolean isUsable(MysqlType type) {
    boolean unloadable =
        TypeKinds.isDecimal(type.type()) && !(type.type() instanceof Types.DecimalType);
    boolean unsafeLabels =
        type.bare().contains("?") || (!backslashEscapes && type.bare().contains("\\"));
    return type.isKnown() && !unloadable && !unsafeLabels;
  }

  private String withCharset(MysqlType type) {
    if (!type.hasCharacters()) {
      return type.isEnumOrSet() ? type.bare() : type.bare().toLowerCase(Locale.ROOT);
    }
    return type.bare()
        + (collations.contains(type.collation)
            ? " CHARACTER SET " + type.charset + " COLLATE " + type.collation
            : UTF8);
  }

  private static String typeNameOf(Type type, boolean declared) {
    int length = TypeKinds.length(type);
    String sign =
        TypeKinds.isInteger(type) && !((Type.IntegralType) type).signed() ? " unsigned" : "";
    switch (type.name()) {
      case BOOLEAN:
        return "bit(1)";
      case BYTE:
        return "tinyint" + sign;
      case SHORT:
        return "smallint" + sign;
      case INTEGER:
        return "int" + sign;
      case LONG:
        return "bigint" + sign;
      case FLOAT:
      case DOUBLE:
      case DATE:
        return type.simpleString();
      case DECIMAL:
        return TypeKinds.scale(type) <= 30
            ? type.simpleString()
            : "varchar(" + (TypeKinds.precision(type) + 3) + ")" + UTF8;
      case TIME:
        return "time(" + fraction(type) + ")";
      case TIMESTAMP:
        return (TypeKinds.isInstant(type) ? "timestamp(" : "datetime(") + fraction(type) + ")";
      case UUID:
        return "char(36)" + UTF8;
      case FIXED:
        return length <= 255 ? "binary(" + length + ")" : "longblob";
      case BINARY:
        return "longblob";
      default:
        // A char would lose its trailing spaces, and JSON would round long numbers.
        if (declared && type instanceof Types.FixedCharType && length <= 255) {
          return "char(" + length + ")" + UTF8;
        }
        return (length <= MAX_VARCHAR ? "varchar(" + length + ")" : "longtext") + UTF8;
    }
  }

  @Override
  protected Type typeOf(String nativeType, ColumnDefinition incoming) {
    return MysqlType.parse(nativeType).get().type();
  }

  @Override
  protected Optional<String> constant(ColumnDefinition column, Object value) {
    Type type = column.dataType();
    // A TIMESTAMP constant is read in the zone of Gravitino's session, and bytes cannot be written.
    boolean printedSpecial = value instanceof String && !TypeKinds.isText(type);
    if (MysqlType.of(column).isLarge()
        || TypeKinds.isInstant(type)
        || TypeKinds.isBytes(type)
        || printedSpecial) {
      return Optional.empty();
    }
    String text = MysqlWriting.encoderOf(type).apply(value);
    // The server's catalog keeps defaults as it keeps comments: without emoji.
    return storesComment(text)
        ? Optional.of(value instanceof Float ? value.toString() : text)
        : Optional.empty();
  }

  @Override
  protected @Nullable Expression translate(ColumnDefinition column, ColumnDefinition incoming) {
    boolean sameMeaning =
        Defaults.isNow(incoming.defaultValue())
            && column.dataType() instanceof Types.TimestampType
            && TypeKinds.isInstant(column.dataType()) == TypeKinds.isInstant(incoming.dataType());
    return sameMeaning ? incoming.defaultValue() : null;
  }

  @Override
  public String escape(String text) {
    return (backslashEscapes ? text.replace("\\", "\\\\") : text).replace("'", "''");
  }

  @Override
  protected boolean storesComment(String comment) {
    return comment.chars().noneMatch(c -> c == 0 || Character.isSurrogate((char) c));
  }

  @Override
  public boolean checksValues(ColumnDefinition existing) {
    return !MysqlType.of(existing).changesInput();
  }

  @Override
  public boolean accepts(
      ColumnDefinition existing, ColumnDefinition incoming, ColumnDefinition planned) {
    boolean sameType = MysqlType.of(existing).bare().equalsIgnoreCase(MysqlType.of(planned).bare());
    return sameType || super.accepts(existing, incoming, planned);
  }

  @Override
  public TableDefinition table(TableDefinition draft, TableReport report) {
    return new MysqlLimits(exactCollation(), report)
        .fit(checked(draft, MAX_COLUMNS, MAX_TABLE_COMMENT, report));
  }

  /**
   * Gravitino pastes an external type as it is, so the default and the comment go with it. Left to
   * Gravitino, CURRENT_TIMESTAMP would have no fraction, and a comment's escaping would depend on
   * the server's version.
   */
  @Override
  protected ColumnDefinition sent(ColumnDefinition planned) {
    String comment = planned.comment();
    boolean needsEscapes = comment != null && !escape(comment).equals(comment);
    String typeName =
        planned.typeLabel() + defaultClause(planned) + (needsEscapes ? commentClause(planned) : "");
    return planned
        .withType(Types.ExternalType.of(typeName))
        .withDefault(null)
        .withComment(needsEscapes ? null : comment);
  }

  private String defaultClause(ColumnDefinition column) {
    Type type = column.dataType();
    Optional<String> constant = Defaults.literalText(column.defaultValue());
    if (!constant.isPresent()) {
      return Defaults.isNow(column.defaultValue())
          ? " DEFAULT CURRENT_TIMESTAMP(" + TypeKinds.fraction(type, 0) + ")"
          : "";
    }
    if (type instanceof Types.BooleanType) {
      return constant.get().matches("true|1") ? " DEFAULT 1" : " DEFAULT 0";
    }
    boolean number = TypeKinds.isInteger(type) && constant.get().matches("-?\\d+");
    String value = number ? constant.get() : "'" + escape(constant.get()) + "'";
    return " DEFAULT " + (MysqlType.of(column).isLarge() ? "(" + value + ")" : value);
  }

  /** ON UPDATE must have as many digits as its column, which may just have been widened. */
  private static String attributeClause(ColumnDefinition column) {
    String attributes = column.typeDefinition();
    String now = "ON UPDATE CURRENT_TIMESTAMP(" + TypeKinds.fraction(column.dataType(), 0) + ")";
    return attributes == null ? "" : " " + attributes.replaceFirst("ON UPDATE \\S+", now);
  }

  private String commentClause(ColumnDefinition column) {
    String comment = column.comment();
    return comment == null ? "" : " COMMENT '" + escape(comment) + "'";
  }

  @Override
  public TableChange alteration(TableId id, TableDefinition existing, ColumnChange change) {
    ColumnDefinition before = change.before();
    if ((id.name() + before.name()).contains("`")) {
      throw new Refusal("Gravitino cannot quote a name that has a backtick in it.");
    }
    switch (change.kind()) {
      case WIDEN:
        if (MysqlType.of(change.after()).isLarge()
            && !MysqlType.of(before).isLarge()
            && MysqlMetadata.isIndexed(existing, before.name())) {
          throw new Refusal(
              "MySQL cannot index a whole column of that type, so its indexes would have to be dropped first.");
        }
        requireRestatable(before, !before.hasDefault() || !defaultClause(before).isEmpty());
        return change.toRequest(sent(keepingCollation(change).withComment(null)));
      case RELAX:
      case RENAME:
        requireRestatable(before, !before.hasDefault() && gravitinoKeepsType(before, existing));
        return change.toRequest(change.after());
      default:
        return change.toRequest(sent(change.after()));
    }
  }

  /** Gravitino's alters write the whole column anew, from what it knows of it. */
  private void requireRestatable(ColumnDefinition column, boolean restIsKept) {
    String comment = Strings.nullToEmpty(column.comment());
    boolean zonedDefault =
        TypeKinds.isInstant(column.dataType())
            && Defaults.literalText(column.defaultValue()).isPresent();
    if (!restIsKept
        || zonedDefault
        || column.typeDefinition() != null
        || !comment.matches("[^'\\\\]*")) {
      throw new Refusal("Gravitino would rewrite the column and lose part of its definition.");
    }
  }

  private static boolean gravitinoKeepsType(ColumnDefinition column, TableDefinition table) {
    MysqlType type = MysqlType.of(column);
    if (type.name.matches("(var)?char|(tiny|medium|long)?text")) {
      return type.collation == null || type.collation.equals(table.properties().get("collation"));
    }
    return type.bare()
        .matches(
            "(small|big)?int(\\(\\d+\\))?( unsigned)?|tinyint(\\([2-9]\\))?( unsigned)?|decimal\\(\\d+,\\d+\\)"
                + "|float|double|date|(datetime|time|timestamp)(\\(\\d\\))?|bit\\(1\\)|json|(tiny|medium|long)?blob");
  }

  /** A wider column must still compare as it did. */
  private static ColumnDefinition keepingCollation(ColumnChange change) {
    MysqlType before = MysqlType.of(change.before());
    MysqlType after = MysqlType.of(change.after());
    return before.collation == null || !after.hasCharacters()
        ? change.after()
        : change
            .after()
            .withOrigin(
                KnownDatabases.MYSQL,
                after.bare() + " CHARACTER SET " + before.charset + " COLLATE " + before.collation);
  }

  @Override
  public Optional<String> sqlByHand(TableId id, ColumnChange change) {
    String column = "COLUMN " + SQL.quote(change.before().name());
    ColumnDefinition after = keepingCollation(change);
    boolean computedDefault = after.hasDefault() && defaultClause(after).isEmpty();
    String definition =
        " "
            + after.typeLabel()
            + (after.nullable() ? " NULL" : " NOT NULL")
            + (computedDefault
                ? " DEFAULT (" + Defaults.describe(after.defaultValue()) + ")"
                : defaultClause(after))
            + attributeClause(after)
            + (after.autoIncrement() ? " AUTO_INCREMENT" : "")
            + commentClause(after);
    String action;
    switch (change.kind()) {
      case ADD:
        action = "ADD " + column + definition;
        break;
      case RENAME:
        action = "RENAME " + column + " TO " + SQL.quote(after.name());
        break;
      case DROP:
        action = "DROP " + column;
        break;
      default:
        action = "MODIFY " + column + definition;
    }
    return Optional.of("ALTER TABLE " + SQL.quote(id) + " " + action + ";");
  }
}
