package io.seatunnelgravitino.model;

import com.google.common.base.Strings;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.gravitino.rel.Column;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.types.Type;
import org.jspecify.annotations.Nullable;

/** A Gravitino column that also remembers what its own database says about it. Immutable. */
public final class ColumnDefinition implements Column {
  private String name;
  private Type type;
  private @Nullable String comment;
  private boolean nullable = true;
  private boolean autoIncrement;
  private Expression defaultValue = DEFAULT_VALUE_NOT_SET;
  private @Nullable String dialect;
  private @Nullable String nativeType;
  private @Nullable String typeDefinition;
  private boolean generated;
  private boolean declared;
  private boolean inferred;

  /** A nullable column with no default. */
  public ColumnDefinition(String name, Type type) {
    this.name = name;
    this.type = type;
  }

  public static ColumnDefinition of(Column column) {
    if (column instanceof ColumnDefinition) {
      return (ColumnDefinition) column;
    }
    return new ColumnDefinition(column.name(), column.dataType())
        .withComment(column.comment())
        .withNullable(column.nullable())
        .withAutoIncrement(column.autoIncrement())
        .withDefault(column.defaultValue());
  }

  private ColumnDefinition with(Consumer<ColumnDefinition> change) {
    ColumnDefinition copy = new ColumnDefinition(name, type);
    copy.comment = comment;
    copy.nullable = nullable;
    copy.autoIncrement = autoIncrement;
    copy.defaultValue = defaultValue;
    copy.dialect = dialect;
    copy.nativeType = nativeType;
    copy.typeDefinition = typeDefinition;
    copy.generated = generated;
    copy.declared = declared;
    copy.inferred = inferred;
    change.accept(copy);
    return copy;
  }

  public ColumnDefinition withName(String value) {
    return with(copy -> copy.name = value);
  }

  public ColumnDefinition withType(Type value) {
    return with(copy -> copy.type = value);
  }

  public ColumnDefinition withComment(@Nullable String value) {
    return with(copy -> copy.comment = Strings.emptyToNull(value));
  }

  public ColumnDefinition withNullable(boolean value) {
    return with(copy -> copy.nullable = value);
  }

  public ColumnDefinition withAutoIncrement(boolean value) {
    return with(copy -> copy.autoIncrement = value);
  }

  /** A default of NULL is no default. */
  public ColumnDefinition withDefault(@Nullable Expression value) {
    return with(
        copy ->
            copy.defaultValue =
                value == null || Defaults.isNull(value) ? DEFAULT_VALUE_NOT_SET : value);
  }

  public ColumnDefinition withOrigin(@Nullable String dialect, @Nullable String nativeType) {
    return with(
        copy -> {
          copy.dialect = dialect;
          copy.nativeType = nativeType;
        });
  }

  public ColumnDefinition withTypeDefinition(@Nullable String value) {
    return with(copy -> copy.typeDefinition = value);
  }

  public ColumnDefinition withGenerated(boolean value) {
    return with(copy -> copy.generated = value);
  }

  public ColumnDefinition withInferred(boolean value) {
    return with(copy -> copy.inferred = value);
  }

  /** The column with the type that the job's {@code column_types} gives it. */
  public ColumnDefinition declaredAs(Type value) {
    return with(
        copy -> {
          copy.type = value;
          copy.declared = true;
          copy.inferred = false;
          copy.dialect = null;
          copy.nativeType = null;
          copy.typeDefinition = null;
        });
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Type dataType() {
    return type;
  }

  @Override
  public @Nullable String comment() {
    return comment;
  }

  @Override
  public boolean nullable() {
    return nullable;
  }

  @Override
  public boolean autoIncrement() {
    return autoIncrement;
  }

  @Override
  public Expression defaultValue() {
    return defaultValue;
  }

  public boolean hasDefault() {
    return !DEFAULT_VALUE_NOT_SET.equals(defaultValue);
  }

  /** The system that the column lives in: see {@link Dialects}. */
  public @Nullable String dialect() {
    return dialect;
  }

  /** The type as that system spells it. */
  public @Nullable String nativeType() {
    return nativeType;
  }

  /** What a user-defined native type consists of, to tell it from another of the same name. */
  public @Nullable String typeDefinition() {
    return typeDefinition;
  }

  /**
   * Whether the type is only SeaTunnel's for the field, and no database or catalog has declared it.
   */
  public boolean inferred() {
    return inferred;
  }

  /** Whether the database computes the values. */
  public boolean generated() {
    return generated;
  }

  /** Whether the job chose the type. */
  public boolean declared() {
    return declared;
  }

  public boolean hasNativeTypeOf(ColumnDefinition other) {
    return nativeType != null
        && nativeType.equals(other.nativeType)
        && Objects.equals(dialect, other.dialect);
  }

  /** The type as a person should read it in a message. */
  public String typeLabel() {
    return nativeType != null ? nativeType : TypeNames.print(type);
  }

  @Override
  public String toString() {
    return name + " " + typeLabel();
  }
}
