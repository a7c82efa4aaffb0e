package io.seatunnelgravitino.plan;

import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeRewriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.gravitino.rel.Table;
import org.apache.gravitino.rel.TableChange;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.indexes.Indexes;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * For a provider that has no rules of its own: ask for the incoming types in their plainest form.
 * Gravitino refuses what the provider lacks, and the check after the create finds what it changed.
 */
public final class GeneralRules implements TargetRules {
  private static final NameRules NAMES = new NameRules("\\w[\\w/=-]*", 64, false, true);

  @Override
  public NameRules names() {
    return NAMES;
  }

  @Override
  public boolean hasKeys() {
    return true;
  }

  @Override
  public boolean takesProperties() {
    return true;
  }

  @Override
  public ColumnDefinition column(ColumnDefinition incoming, TableReport report) {
    if (incoming.hasDefault()) {
      report.note(incoming.name(), "the default " + Defaults.describe(incoming.defaultValue()));
    }
    if (incoming.autoIncrement()) {
      report.note(incoming.name(), "auto-increment");
    }
    Type type = TypeRewriter.mapLeaves(incoming.dataType(), leaf -> plain(leaf, incoming));
    return new ColumnDefinition(incoming.name(), type)
        .withNullable(incoming.nullable())
        .withComment(plainComment(incoming.comment(), why -> report.note(incoming.name(), why)));
  }

  private static Type plain(Type type, ColumnDefinition column) {
    if (type instanceof Types.ExternalType && column.declared()) {
      throw new Refusal("an external type cannot be checked for this catalog.");
    }
    boolean unusual =
        type instanceof Types.ExternalType
            || type instanceof Types.NullType
            || (TypeKinds.isText(type) && !TypeKinds.isCharacters(type));
    return unusual && !column.declared() ? Types.StringType.get() : TypeKinds.signed(type);
  }

  /** We cannot know how such a provider quotes, and some paste comments into SQL. */
  private static @Nullable String plainComment(@Nullable String comment, Consumer<String> note) {
    if (comment == null
        || (comment.length() <= Comments.MAX_COLUMN_COMMENT
            && comment.matches("[^'\"\\\\`\\x00]*"))) {
      return comment;
    }
    note.accept("the comment, which is too long or has quotes or backslashes");
    return null;
  }

  @Override
  public void checkPartition(Transform transform, TableDefinition table) {
    if (!Partitionings.isIdentity(transform)) {
      throw new Refusal("only plain columns are known to work in this catalog.");
    }
  }

  @Override
  public TableDefinition table(TableDefinition draft, TableReport report) {
    List<Index> keys = new ArrayList<>();
    for (Index index : draft.indexList()) {
      if (Keys.isPrimary(index)) {
        keys.add(Keys.of(index.type(), Indexes.DEFAULT_PRIMARY_KEY_NAME, Keys.columns(index)));
      } else {
        report.note("the " + Keys.describe(index));
      }
    }
    draft
        .properties()
        .forEach(
            (key, value) -> {
              if (!(key + value).matches("[^'\"\\\\`\\x00]*")) {
                report.problem(
                    "table_properties: "
                        + key
                        + " has quotes or backslashes, which this catalog may paste into SQL.");
              }
            });
    return draft.withIndexes(keys).withComment(plainComment(draft.comment(), report::note));
  }

  @Override
  public Table request(TableDefinition planned) {
    return planned;
  }

  @Override
  public TableChange alteration(TableId id, TableDefinition existing, ColumnChange change) {
    if (change.kind() != ColumnChange.Kind.ADD) {
      throw new Refusal(
          "only adding a column is known to be harmless in this catalog. Change the table by hand.");
    }
    return change.toRequest(change.after());
  }
}
