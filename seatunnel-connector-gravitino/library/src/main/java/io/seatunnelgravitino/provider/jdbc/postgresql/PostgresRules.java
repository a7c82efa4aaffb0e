package io.seatunnelgravitino.provider.jdbc.postgresql;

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
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.Column;
import org.apache.gravitino.rel.TableChange;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.expressions.FunctionExpression;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** What a PostgreSQL catalog can hold, and how to ask Gravitino for it. */
public final class PostgresRules extends JdbcRules {
  static final NameRules NAMES =
      new NameRules(
          "(?!(tableoid|[xc]min|[xc]max|ctid)$)[_\\p{L}/][\\w\\p{L}$/=-]*", 63, true, false);
  private static final Dialect SQL = new PostgresDialect();
  private static final int MAX_COLUMNS = 1600;
  private static final String RANDOM_UUID = "gen_random_uuid()";

  /** Types that cut or round what they are given, without an error. */
  private static final Pattern CUTS_INPUT =
      Pattern.compile("(name|\"char\"|interval[ (].*|time\\(\\d\\) with time zone)(\\[\\])?");

  private final Map<String, String> userTypes;
  private final Set<String> reservedWords;
  private final int moneyScale;
  private final boolean backslashEscapes;

  /**
   * @param userTypes the database's own types, each with its definition
   * @param backslashEscapes whether its sessions start with standard_conforming_strings off
   */
  public PostgresRules(
      Map<String, String> userTypes,
      Set<String> reservedWords,
      int moneyScale,
      boolean backslashEscapes) {
    super(KnownDatabases.POSTGRESQL);
    this.userTypes = userTypes;
    this.reservedWords = reservedWords;
    this.moneyScale = moneyScale;
    this.backslashEscapes = backslashEscapes;
  }

  @Override
  public NameRules names() {
    return NAMES;
  }

  @Override
  public boolean checksExternalTypes() {
    return true;
  }

  @Override
  protected String nativeType(ColumnDefinition incoming, TableReport report) {
    Optional<String> asked = declaredExternal(incoming);
    if (asked.isPresent()) {
      return checkedExternal(asked.get());
    }
    Type type = incoming.dataType();
    String typeName = isOwn(incoming) ? ownTypeName(incoming) : null;
    if (typeName != null
        && (PostgresTypes.isBuiltIn(typeName) || hasUserType(typeName, incoming))) {
      Type described = PostgresTypes.typeOf(typeName, moneyScale);
      if (describes(described, incoming) || type.equals(Types.ExternalType.of(typeName))) {
        String lost = incoming.typeDefinition();
        if (lost != null && PostgresTypes.isBuiltIn(typeName)) {
          report.note(incoming.name(), "the " + lost);
        }
        typeName = loadable(typeName);
        // Gravitino cannot make a smallint an identity column.
        return incoming.autoIncrement() && typeName.equals("smallint") ? "integer" : typeName;
      }
    } else if (typeName != null && incoming.typeDefinition() != null) {
      report.note(
          incoming.name(),
          "the type " + typeName + ", which the target lacks; its values are kept as text");
    }
    if (KnownDatabases.isBinaryJson(incoming)) {
      return "jsonb";
    }
    if (type instanceof Types.ListType
        && !TypeKinds.isNested(((Types.ListType) type).elementType())) {
      return loadable(primitive(((Types.ListType) type).elementType(), incoming) + "[]");
    }
    return TypeKinds.isNested(type) ? "jsonb" : primitive(type, incoming);
  }

  private static @Nullable String ownTypeName(ColumnDefinition incoming) {
    Type type = incoming.dataType();
    return incoming.nativeType() == null && type instanceof Types.ExternalType
        ? ((Types.ExternalType) type).catalogString()
        : incoming.nativeType();
  }

  private static String withoutModifier(String typeName) {
    return PostgresTypes.elementOf(typeName).replaceFirst("\\([\\w,]+\\)$", "");
  }

  private boolean hasUserType(String typeName, ColumnDefinition incoming) {
    String definition = userTypes.get(withoutModifier(typeName));
    return definition != null && definition.equals(incoming.typeDefinition());
  }

  private String checkedExternal(String asked) {
    for (String typeName :
        Arrays.asList(asked.toLowerCase(Locale.ROOT), asked, "public." + asked)) {
      if (PostgresTypes.isBuiltIn(typeName) || userTypes.containsKey(withoutModifier(typeName))) {
        return loadable(typeName);
      }
    }
    throw new Refusal("the database has no type " + asked + ", or spells it another way.");
  }

  private static String primitive(Type type, ColumnDefinition column) {
    if (type instanceof Types.TimeType || type instanceof Types.TimestampType) {
      return PostgresTypes.typeNameOf(TypeKinds.withFraction(type, fraction(type)));
    }
    // Other systems do not pad a char, and PostgreSQL would.
    if (type instanceof Types.FixedCharType
        && column.dialect() != null
        && !KnownDatabases.POSTGRESQL.equals(column.dialect())) {
      return PostgresTypes.typeNameOf(Types.VarCharType.of(TypeKinds.length(type)));
    }
    String typeName = PostgresTypes.typeNameOf(type);
    return column.autoIncrement() && typeName.equals("smallint") ? "integer" : typeName;
  }

  /** The nearest wider type with which Gravitino can still load the table. */
  private static String loadable(String typeName) {
    if (typeName.startsWith("character(") && PostgresTypes.isArray(typeName)) {
      return typeName.replace("character", "character varying");
    }
    Type type = PostgresTypes.typeOf(typeName, 0);
    boolean numeric = typeName.startsWith("numeric(") && typeName.contains(",");
    return numeric && TypeKinds.isDecimal(type) ? PostgresTypes.typeNameOf(type) : typeName;
  }

  @Override
  protected Type typeOf(String nativeType, ColumnDefinition incoming) {
    return PostgresTypes.typeOf(nativeType, moneyScale);
  }

  @Override
  protected Optional<String> constant(ColumnDefinition column, Object value) {
    // Money is read by the locale of Gravitino's session.
    return "money".equals(column.nativeType())
        ? Optional.empty()
        : Optional.of(
            PostgresText.formatter(
                    value instanceof String ? Types.StringType.get() : column.dataType())
                .apply(value));
  }

  @Override
  protected @Nullable Expression translate(ColumnDefinition column, ColumnDefinition incoming) {
    Expression value = incoming.defaultValue();
    String sql = Defaults.describe(value);
    Type type = column.dataType();
    if (incoming.hasNativeTypeOf(column)
        && !column.typeLabel().startsWith("money")
        && PostgresText.quotedConstant(sql).isPresent()) {
      return Defaults.literal(PostgresText.quotedConstant(sql).get());
    }
    boolean known =
        (type instanceof Types.UUIDType && sql.equals(RANDOM_UUID))
            || (type instanceof Types.DateType && sql.matches("(?i)current_date|curdate\\(\\)"))
            || (type instanceof Type.DateTimeType && Defaults.isNow(value));
    return known ? value : null;
  }

  @Override
  public String escape(String text) {
    return (backslashEscapes ? text.replace("\\", "\\\\") : text).replace("'", "''");
  }

  @Override
  protected boolean storesComment(String comment) {
    return comment.indexOf('\0') < 0;
  }

  @Override
  public boolean checksValues(ColumnDefinition existing) {
    return !CUTS_INPUT.matcher(existing.typeLabel()).matches();
  }

  @Override
  public TableDefinition table(TableDefinition draft, TableReport report) {
    return checked(draft, MAX_COLUMNS, Integer.MAX_VALUE, report);
  }

  @Override
  protected ColumnDefinition sent(ColumnDefinition planned) {
    Type type = planned.dataType();
    // Gravitino's own type wherever it makes the very same column.
    boolean plain =
        type instanceof Type.PrimitiveType
            && PostgresTypes.typeNameOf(type).equals(planned.nativeType());
    Expression value = planned.defaultValue();
    Optional<String> constant = Defaults.literalText(value);
    if (constant.isPresent()) {
      value = Defaults.literal(escape(constant.get()));
    } else if (planned.hasDefault()) {
      value =
          type instanceof Types.UUIDType
              ? FunctionExpression.of("gen_random_uuid")
              : Column.DEFAULT_VALUE_OF_CURRENT_TIMESTAMP;
    }
    String comment = planned.comment();
    return planned
        .withType(plain ? type : Types.ExternalType.of(planned.typeLabel()))
        .withDefault(value)
        .withComment(comment == null ? null : escape(comment));
  }

  @Override
  public TableChange alteration(TableId id, TableDefinition existing, ColumnChange change) {
    ColumnChange.Kind kind = change.kind();
    boolean quotesTable = kind == ColumnChange.Kind.RELAX || kind == ColumnChange.Kind.DROP;
    boolean needsNoQuotes =
        id.name().matches("[a-z_][a-z0-9_$]*") && !reservedWords.contains(id.name());
    if (!needsNoQuotes && !quotesTable) {
      throw new Refusal(
          "Gravitino does not quote the table's name for that, and could alter another table.");
    }
    if ((id.name() + change.before().name()).contains("\"")) {
      throw new Refusal("Gravitino cannot quote a name that has a double quote in it.");
    }
    if (kind == ColumnChange.Kind.WIDEN && change.before().typeDefinition() != null) {
      throw new Refusal("the column would lose its " + change.before().typeDefinition() + ".");
    }
    return change.toRequest(sent(change.after()));
  }

  @Override
  public Optional<String> sqlByHand(TableId id, ColumnChange change) {
    ColumnDefinition after = change.after();
    String column = "COLUMN " + SQL.quote(change.before().name());
    String action;
    switch (change.kind()) {
      case ADD:
        action =
            "ADD "
                + column
                + " "
                + after.typeLabel()
                + (after.nullable() ? "" : " NOT NULL")
                + Defaults.literalText(after.defaultValue())
                    .map(text -> " DEFAULT " + SQL.literal(text))
                    .orElse("");
        break;
      case WIDEN:
        String kept = Strings.nullToEmpty(after.typeDefinition());
        action =
            "ALTER "
                + column
                + " TYPE "
                + after.typeLabel()
                + (kept.startsWith("collation ") ? kept.replaceFirst("collation", " COLLATE") : "");
        break;
      case RELAX:
        action = "ALTER " + column + " DROP NOT NULL";
        break;
      case RENAME:
        action = "RENAME " + column + " TO " + SQL.quote(after.name());
        break;
      default:
        action = "DROP " + column;
    }
    return Optional.of("ALTER TABLE " + SQL.quote(id) + " " + action + ";");
  }
}
