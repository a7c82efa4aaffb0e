package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.RowKind;
import org.jspecify.annotations.Nullable;

/** Encodes the rows of one incoming table for its target. */
final class TableEncoder {
  final SinkTable table;
  private final Dialect dialect;
  private final TablePlan plan;
  private final RowProjection projection;

  /** The target's columns, each with the type that its values are written as. */
  private final List<ColumnDefinition> written;

  private final List<String> columns;
  private @Nullable Transcoder transcoder;

  TableEncoder(Dialect dialect, SinkTable table, TablePlan plan) {
    this.dialect = dialect;
    this.table = table;
    this.plan = plan;
    this.written =
        plan.mappings().stream().map(TableEncoder::writtenAs).collect(Collectors.toList());
    this.projection = new RowProjection(plan, mapping -> encoder(dialect, mapping), true);
    this.columns = Lists.transform(written, ColumnDefinition::name);
  }

  /** Text that a database printed goes back into the same native type untouched. */
  private static ColumnDefinition writtenAs(ColumnMapping mapping) {
    ColumnDefinition from = mapping.incoming();
    boolean printed = TypeKinds.isText(from.dataType()) && from.hasNativeTypeOf(mapping.target());
    return printed ? mapping.target().withType(Types.StringType.get()) : mapping.target();
  }

  /** To a field of {@link EncodedRows}. */
  private static UnaryOperator<Object> encoder(Dialect dialect, ColumnMapping mapping) {
    ColumnDefinition to = writtenAs(mapping);
    UnaryOperator<Object> conversion = Conversions.of(mapping.incoming().dataType(), to.dataType());
    if (TypeKinds.isBytes(to.dataType())) {
      return conversion;
    }
    Function<Object, String> text = dialect.writing().encoder(to);
    return TypeKinds.isText(to.dataType()) || TypeKinds.isNested(to.dataType())
        ? value -> Values.wellFormed(text.apply(conversion.apply(value))).getBytes(UTF_8)
        : value -> text.apply(conversion.apply(value)).getBytes(UTF_8);
  }

  RowProjection projection() {
    return projection;
  }

  TablePlan plan() {
    return plan;
  }

  RowBatch newBatch(boolean binary) {
    return new RowBatch(new EncodedRows(written, new PackedRows(columns.size()), binary));
  }

  void add(RowBatch batch, RowKind kind, @Nullable Object[] values) {
    if (kind != RowKind.INSERT && plan.key().isEmpty()) {
      throw ConnectorException.about(
          plan.id(),
          ErrorCode.BAD_VALUE,
          "the source sent an update or a delete, and there is no key to find its row by. Set primary_keys on the sink.");
    }
    batch.announce(kind);
    batch.rows().startRow();
    for (Object value : values) {
      batch.rows().addField((byte[]) value);
    }
  }

  void add(RowBatch batch, SourceRows block) {
    if (block.binary) {
      batch.rows().addAll(block.packed);
      return;
    }
    if (transcoder == null || !transcoder.reads(block.decoder)) {
      transcoder = new Transcoder(dialect, block.decoder, plan, written, projection);
    }
    transcoder.transcode(block.packed, batch.rows());
  }

  /**
   * The native types that the source's columns must have for their rows to come in binary. Empty if
   * any of them needs more than copying.
   */
  Optional<List<String>> binaryTypes(RowDecoder source) {
    List<ColumnDefinition> from = source.columns();
    boolean copiesAll = from.size() == columns.size();
    for (int i = 0; copiesAll && i < from.size(); i++) {
      ColumnDefinition to = plan.mappings().get(i).target();
      copiesAll =
          source.keepsType(i)
              && from.get(i).hasNativeTypeOf(to)
              && !(from.get(i).nullable() && projection.requires(i))
              && dialect.binaryCopy().filter(copy -> copy.carries(to)).isPresent();
    }
    return copiesAll ? Optional.of(nativeTypes()) : Optional.empty();
  }

  private List<String> nativeTypes() {
    return Lists.transform(plan.mappings(), mapping -> mapping.target().typeLabel());
  }

  /**
   * For after a write, which has locked the table: its types must be those that binary rows were
   * taken for.
   */
  void checkTypes(Connection connection, TableId into, RowBatch batch) throws SQLException {
    if (batch.encoded().isBinary()
        && !dialect.binaryCopy().get().types(connection, into, columns).equals(nativeTypes())) {
      throw ConnectorException.about(
          table.id(),
          ErrorCode.NOT_AS_PLANNED,
          "a column's type was changed while the job wrote. Run the job again.");
    }
  }
}
