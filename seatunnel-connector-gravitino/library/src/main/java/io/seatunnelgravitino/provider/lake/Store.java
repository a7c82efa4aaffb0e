package io.seatunnelgravitino.provider.lake;

import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.sink.Commit;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The files of one catalog's tables, reached with the table format's own library. Values are those
 * of rows, but for instants, which are UTC clock readings when read, and lists, which are plain
 * object arrays. A {@link Refusal} is about the table as a whole unless a method says otherwise.
 */
public interface Store extends java.io.Closeable {
  /** The pieces in which the table's present rows can be read. */
  List<String> parts(TableId id) throws IOException;

  /** The rows of a part, always in the same order. */
  Rows read(TableId id, String part, List<ColumnDefinition> columns) throws IOException;

  /** How new files of the table are made, as it is now. */
  Layout layout(TableId id, TableDefinition table) throws IOException;

  /**
   * Makes finished files part of the table.
   *
   * @param retry whether an earlier attempt may have done it, wholly or in part
   * @param replaces whether the table's other rows go
   */
  void commit(TableId id, Commit commit, boolean retry, boolean replaces) throws IOException;

  /** Deletes finished files that were never offered for a commit. */
  void discard(TableId id, List<String> files) throws IOException;

  void truncate(TableId id) throws IOException;

  /** An open part. */
  interface Rows extends java.io.Closeable {
    /** Null after the last row. */
    @Nullable Object @Nullable [] next() throws IOException;
  }

  /** A record has one value for each of the table's columns, in their order. */
  interface Layout {
    /**
     * From a row value of the column's type to the library's. The function refuses single values.
     */
    UnaryOperator<Object> encoder(int column) throws IOException;

    /** Equal for records that may share a file. */
    Object partitionOf(@Nullable Object[] record);

    /**
     * @param hugeRow whether it is for one row that takes a good part of the heap
     */
    NewFile create(Object partition, boolean hugeRow) throws IOException;
  }

  /** A file that no reader of the table sees until it is committed. */
  interface NewFile {
    void write(@Nullable Object[] record) throws IOException;

    boolean isFull();

    /** Closes the file, and returns what a commit needs to know of it. */
    String finish() throws IOException;
  }
}
