package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.RowKind;
import org.jspecify.annotations.Nullable;

/** Encodes the rows for one table, and puts batches of them there. */
final class TableLoader {
  private static final int MIN_BYTES_TO_HALVE = 512 << 10;

  private final Dialect dialect;
  private final TablePlan plan;
  private final RowProjection projection;

  /** The target's columns, each with the type that its values are written as. */
  private final List<ColumnDefinition> written;

  private final List<String> columns;
  private final int[] key;
  private final boolean guardsKey;
  private final Map<Integer, Long> highestAutoValues = new ConcurrentHashMap<>();
  private @Nullable Transcoder transcoder;
  private @Nullable Boolean takesTwoWriters;
  private volatile boolean metExistingKey;

  /**
   * @param guardsKey whether two inserts with one key are an error rather than an update
   */
  TableLoader(Dialect dialect, TablePlan plan, boolean guardsKey) {
    this.dialect = dialect;
    this.plan = plan;
    this.written =
        plan.mappings().stream().map(TableLoader::writtenAs).collect(Collectors.toList());
    this.projection = new RowProjection(plan, mapping -> encoder(dialect, mapping), true);
    this.columns = Lists.transform(plan.mappings(), mapping -> mapping.target().name());
    this.key = plan.key().stream().mapToInt(columns::indexOf).toArray();
    this.guardsKey = guardsKey && key.length > 0;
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

  /** Whether writing the same rows again, after a failure, would leave the same table. */
  boolean isRepeatable() {
    return key.length > 0 && !guardsKey;
  }

  RowBatch newBatch(boolean binary) {
    return new RowBatch(new EncodedRows(written, new PackedRows(columns.size()), binary));
  }

  void add(RowBatch batch, RowKind kind, @Nullable Object[] values) {
    if (kind != RowKind.INSERT && key.length == 0) {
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

  /** Whether the batch is written sooner, and to the same end, as two halves at the same time. */
  boolean gainsByHalves(JdbcProvider provider, RowBatch batch) {
    if (batch.rows().bytes() < MIN_BYTES_TO_HALVE
        || !batch.hasOnlyInserts()
        || plan.table().indexList().size() > 1) {
      return false;
    }
    if (takesTwoWriters == null) {
      takesTwoWriters =
          provider.run(
              plan.id(), connection -> dialect.writing().takesTwoWriters(connection, plan.id()));
    }
    return takesTwoWriters && keysDiffer(batch);
  }

  private boolean keysDiffer(RowBatch batch) {
    Set<ByteBuffer> keys = new HashSet<>();
    for (PackedRows.Cursor row = batch.rows().cursor(); row.next(); ) {
      if (!keys.add(row.identity(key))) {
        return false;
      }
    }
    return true;
  }

  /** Writes the rows without committing them. Two threads may each write a half. */
  void write(Session session, RowBatch batch) throws SQLException {
    noteAutoValues(batch);
    put(session, batch);
    // The write has locked the table, so these are the types that its bytes were taken for.
    if (batch.encoded().isBinary()
        && !dialect
            .binaryCopy()
            .get()
            .types(session.transaction(), plan.id(), columns)
            .equals(nativeTypes())) {
      throw ConnectorException.about(
          plan.id(),
          ErrorCode.NOT_AS_PLANNED,
          "a column's type was changed while the job wrote. Run the job again.");
    }
  }

  private void put(Session session, RowBatch batch) throws SQLException {
    Connection connection = session.transaction();
    String table = dialect.quote(plan.id());
    if (key.length == 0) {
      dialect.writing().append(connection, table, batch.encoded());
      return;
    }
    if (guardsKey) {
      recordKeys(connection, batch);
    } else if (batch.hasOnlyInserts() && !metExistingKey) {
      // Appending is several times as fast, and on a first run it is all that is needed.
      try {
        dialect.writing().append(connection, table, batch.encoded());
        return;
      } catch (SQLException e) {
        if (!dialect.writing().isDuplicateKey(e)) {
          throw e;
        }
        session.rollback();
        metExistingKey = true;
      }
    }
    merge(session.transaction(), batch);
  }

  private void recordKeys(Connection connection, RowBatch batch) throws SQLException {
    if (!batch.hasOnlyInserts()) {
      return;
    }
    String ledger = dialect.writing().keyLedger(connection, plan);
    BitSet all = new BitSet();
    all.set(0, batch.rows().count());
    try {
      dialect.writing().append(connection, ledger, batch.encoded().select(all, key));
    } catch (SQLException e) {
      if (!dialect.writing().isDuplicateKey(e)) {
        throw e;
      }
      throw ConnectorException.about(
          plan.id(),
          ErrorCode.BAD_VALUE,
          "two incoming rows have the same value for the key "
              + plan.key()
              + ", and one would replace the other. If that is meant, set primary_keys = "
              + plan.key()
              + " on the sink. "
              + e.getMessage());
    }
  }

  /** Only the last change to a key counts, unless the steps between matter to a unique key. */
  private void merge(Connection connection, RowBatch batch) throws SQLException {
    boolean stepsMatter = plan.table().indexList().size() > 1;
    Map<ByteBuffer, Integer> last = new HashMap<>();
    BitSet current = new BitSet();
    int position = 0;
    for (PackedRows.Cursor row = batch.rows().cursor(); row.next(); position++) {
      Integer earlier = last.put(row.identity(key), position);
      if (earlier != null && current.get(earlier)) {
        if (stepsMatter && !batch.deletes().get(earlier)) {
          apply(connection, batch, current);
          current.clear();
        }
        current.clear(earlier);
      }
      current.set(position);
    }
    apply(connection, batch, current);
  }

  private void apply(Connection connection, RowBatch batch, BitSet positions) throws SQLException {
    BitSet gone = (BitSet) positions.clone();
    gone.and(batch.deletes());
    BitSet kept = (BitSet) positions.clone();
    kept.andNot(gone);
    if (!gone.isEmpty()) {
      dialect.writing().delete(connection, plan, batch.encoded().select(gone, key));
    }
    if (!kept.isEmpty()) {
      dialect.writing().upsert(connection, plan, batch.encoded().select(kept));
    }
  }

  private void noteAutoValues(RowBatch batch) {
    for (int i = 0; i < columns.size(); i++) {
      int column = i;
      if (plan.mappings().get(column).target().autoIncrement()) {
        batch
            .encoded()
            .highest(column)
            .ifPresent(value -> highestAutoValues.merge(column, value, Math::max));
      }
    }
  }

  boolean movedAutoIncrement() {
    return !highestAutoValues.isEmpty();
  }

  void continueAutoIncrement(Session session) throws SQLException {
    for (Map.Entry<Integer, Long> highest : highestAutoValues.entrySet()) {
      dialect
          .writing()
          .continueAfter(
              session.transaction(), plan.id(), columns.get(highest.getKey()), highest.getValue());
      session.commit();
    }
    highestAutoValues.clear();
  }
}
