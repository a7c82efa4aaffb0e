package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.Capacity;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.plan.Comments;
import io.seatunnelgravitino.plan.TargetRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.gravitino.rel.Table;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** What the rules of all databases share: Gravitino pastes what we send into their DDL. */
public abstract class JdbcRules implements TargetRules {
  private final String dialect;

  protected JdbcRules(String dialect) {
    this.dialect = dialect;
  }

  /** The native type for an incoming column. It throws {@link Refusal} if there is none. */
  protected abstract String nativeType(ColumnDefinition incoming, TableReport report);

  /** The type that a column of this native type is described as. */
  protected abstract Type typeOf(String nativeType, ColumnDefinition incoming);

  /** A constant as the database reads it, or empty if the column cannot have it. */
  protected abstract Optional<String> constant(ColumnDefinition column, Object value);

  /** What the column gets for an incoming default that is no constant of its Gravitino type. */
  protected abstract @Nullable Expression translate(
      ColumnDefinition column, ColumnDefinition incoming);

  /** The text as it must stand between single quotes in Gravitino's own session. */
  public abstract String escape(String text);

  /** The column in the form that makes Gravitino write the right DDL. */
  protected abstract ColumnDefinition sent(ColumnDefinition planned);

  /** Whether the database stores the text of a comment as it is. */
  protected abstract boolean storesComment(String comment);

  @Override
  public final boolean hasKeys() {
    return true;
  }

  @Override
  public final boolean takesProperties() {
    return false;
  }

  @Override
  public final void checkPartition(Transform transform, TableDefinition table) {
    throw new Refusal(
        "Gravitino cannot create partitioned tables in this catalog. Leave the option out.");
  }

  protected final boolean isOwn(ColumnDefinition column) {
    return dialect.equals(column.dialect());
  }

  @Override
  public ColumnDefinition column(ColumnDefinition incoming, TableReport report) {
    String nativeType = nativeType(incoming, report);
    ColumnDefinition column =
        new ColumnDefinition(incoming.name(), typeOf(nativeType, incoming))
            .withOrigin(dialect, nativeType)
            .withNullable(incoming.nullable());
    if (incoming.autoIncrement()
        && TypeKinds.isInteger(column.dataType())
        && !incoming.nullable()) {
      column = column.withAutoIncrement(true);
    } else if (incoming.autoIncrement()) {
      report.note(incoming.name(), "auto-increment, which needs a NOT NULL integer column");
    } else if (incoming.hasDefault()) {
      column = column.withDefault(defaultOf(column, incoming));
      if (!column.hasDefault()) {
        report.note(incoming.name(), "the default " + Defaults.describe(incoming.defaultValue()));
      }
    }
    String comment = incoming.comment();
    if (comment != null
        && (escape(comment).length() > Comments.MAX_COLUMN_COMMENT || !storesComment(comment))) {
      report.note(
          incoming.name(),
          "the comment, which is too long for Gravitino or cannot be stored exactly");
      return column;
    }
    return column.withComment(comment);
  }

  private @Nullable Expression defaultOf(ColumnDefinition column, ColumnDefinition incoming) {
    String text = Defaults.literalText(incoming.defaultValue()).orElse(null);
    if (text == null) {
      return translate(column, incoming);
    }
    try {
      Object value = text;
      if (!TypeKinds.isText(incoming.dataType()) || !incoming.hasNativeTypeOf(column)) {
        value = TextParser.of(incoming.dataType()).apply(text);
        value = Conversions.of(incoming.dataType(), column.dataType()).apply(value);
      }
      return constant(column, value).map(Defaults::literal).orElse(null);
    } catch (Refusal doesNotFit) {
      return null;
    }
  }

  /** The checks that any table needs: its width, its comment, and keys that repeat one another. */
  protected final TableDefinition checked(
      TableDefinition draft, int maxColumns, int maxComment, TableReport report) {
    if (draft.columnList().size() > maxColumns) {
      report.problem(
          "a table has at most "
              + maxColumns
              + " columns here. Choose fewer with columns on the source.");
    }
    String comment = draft.comment();
    // Gravitino trims a table's comment.
    if (comment != null
        && (comment.length() > maxComment
            || !storesComment(comment)
            || !comment.equals(comment.trim()))) {
      report.note("the comment, which is too long or cannot be stored exactly");
      comment = null;
    }
    // Keys go unnamed: names clash between tables, and Gravitino pastes them into SQL.
    Set<List<String>> seen = new HashSet<>();
    List<Index> keys = new ArrayList<>();
    for (Index index : draft.indexList()) {
      boolean repeats = !Keys.isPrimary(index) && Keys.columns(index).equals(draft.primaryKey());
      if (!repeats && seen.add(Keys.columns(index))) {
        keys.add(Keys.of(index.type(), null, Keys.columns(index)));
      }
    }
    return draft.withComment(comment).withIndexes(keys);
  }

  @Override
  public final Table request(TableDefinition planned) {
    String comment = planned.comment();
    return planned.mapColumns(this::sent).withComment(comment == null ? null : escape(comment));
  }

  @Override
  public boolean accepts(
      ColumnDefinition existing, ColumnDefinition incoming, ColumnDefinition planned) {
    if (existing.hasNativeTypeOf(planned) || existing.hasNativeTypeOf(incoming)) {
      return true;
    }
    if (!checksValues(existing)) {
      return false;
    }
    // Into a uuid, an enum or the like, the database itself checks each text that it is given.
    boolean parsesText =
        !TypeKinds.isCharacters(existing.dataType())
            && TypeKinds.isText(existing.dataType())
            && TypeKinds.isText(incoming.dataType());
    return parsesText || TargetRules.super.accepts(existing, incoming, planned);
  }

  /** The digits after the second. Both databases store six at most, so a finer type is refused. */
  protected static int fraction(Type time) {
    int digits = TypeKinds.fraction(time, Capacity.USUAL_FRACTION);
    if (digits > Capacity.USUAL_FRACTION) {
      throw new Refusal(
          TypeNames.print(time)
              + " has more digits than the database's six. If no value uses them, choose "
              + TypeNames.print(TypeKinds.withFraction(time, Capacity.USUAL_FRACTION))
              + "; text keeps them all.");
    }
    return digits;
  }

  /** The native type that {@code column_types} asked for with {@code external(...)}, if it did. */
  protected static Optional<String> declaredExternal(ColumnDefinition column) {
    Type type = column.dataType();
    return column.declared() && type instanceof Types.ExternalType && !TypeKinds.isDecimal(type)
        ? Optional.of(((Types.ExternalType) type).catalogString())
        : Optional.empty();
  }

  /** Whether a column of the incoming native type would take the incoming values as they are. */
  protected static boolean describes(Type ofNativeType, ColumnDefinition incoming) {
    Type type = incoming.dataType();
    return ofNativeType.equals(type)
        || (!TypeKinds.isCharacters(ofNativeType) && type instanceof Types.StringType)
        || (TypeKinds.isText(ofNativeType)
            && type instanceof Types.ExternalType
            && TypeKinds.isText(type));
  }
}
