package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.plan.TablePlan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;
import org.jspecify.annotations.Nullable;

/** All that differs between the databases that our own reader and writer serve. */
public interface Dialect {
  /** Connects with the session settings that make values read and write the same everywhere. */
  Connection connect(String url, Properties login) throws SQLException;

  NameRules names();

  /** Whether Gravitino can load several of this database's tables at once. */
  boolean gravitinoLoadsInParallel();

  String quote(String identifier);

  default String quote(TableId id) {
    return quote(id.schema()) + "." + quote(id.name());
  }

  default String quoteAll(List<String> identifiers) {
    return identifiers.stream().map(this::quote).collect(Collectors.joining(", "));
  }

  /** A string constant, on a connection from {@link #connect}. */
  String literal(String text);

  /** Whether a backslash escapes the next character in a plain string constant. */
  boolean backslashEscapes();

  /**
   * Whether the column's constants are not simply the text of its values, as where a number is
   * money. No range is cut in such a column, and no value goes into it unparsed.
   */
  boolean hasSpecialLiterals(ColumnDefinition column);

  /** Makes a schema the one that unqualified names are looked up in. */
  String useSchema(String schema);

  Metadata metadata();

  Reading reading();

  Writing writing();

  Optional<BinaryCopy> binaryCopy();

  /** The database's own word on its tables. */
  interface Metadata {
    /** Sets a new connection up for the calls below. */
    default void prepare(Connection connection) throws SQLException {}

    Optional<TableDefinition> describe(Connection connection, TableId id) throws SQLException;

    /** Each partition of a schema, with the table in that schema that it belongs to. */
    Map<String, String> partitions(Connection connection, String schema) throws SQLException;

    /**
     * The tables whose foreign keys point here and, if it is to be dropped, the views that forbid
     * it.
     */
    List<String> dependents(Connection connection, TableId id, boolean dropping)
        throws SQLException;

    JdbcRules rules(Connection connection) throws SQLException;
  }

  /** Rows out of the database, as it prints them. */
  interface Reading {
    /** The statement that makes a session refuse every change. */
    String readOnly();

    String select(String quotedColumn, Type stored, @Nullable String nativeType);

    /** Streams the rows in blocks, of which the last may be empty. */
    void query(Connection connection, String sql, int fields, Consumer<PackedRows> blocks)
        throws SQLException;

    FieldDecoder decoder(Type stored);

    /** A field as a constant that compares exactly with its column. */
    String literal(byte[] field, Type stored);
  }

  /** From a field that is not NULL to the row value of its type. Throws {@link Refusal}. */
  interface FieldDecoder {
    Object decode(PackedRows.Cursor row, int field);
  }

  /** Rows in the database's own form, for a column of the very same type in another table. */
  interface BinaryCopy {
    boolean carries(ColumnDefinition column);

    boolean isLarge(Connection connection, TableId id) throws SQLException;

    /** The native types that the columns have now. Nothing in binary rows says what they are. */
    List<String> types(Connection connection, TableId id, List<String> columns) throws SQLException;

    /** As {@link Reading#query}. */
    void query(Connection connection, String sql, int fields, Consumer<PackedRows> blocks)
        throws SQLException;
  }

  /** Rows into the database. */
  interface Writing {
    /** Prepares a new connection. Waits for locks end in an error where they could be endless. */
    void prepare(Connection connection, boolean boundLockWaits) throws SQLException;

    /** The text of a row value, in any column but one of bytes. It throws {@link Refusal}. */
    Function<Object, String> encoder(ColumnDefinition column);

    void append(Connection connection, String table, EncodedRows rows) throws SQLException;

    /** Inserts or updates by key. No two of the rows have the same key. */
    void upsert(Connection connection, TablePlan plan, EncodedRows rows) throws SQLException;

    /** Each row holds only the key. */
    void delete(Connection connection, TablePlan plan, EncodedRows keys) throws SQLException;

    /** Makes, once for the connection, an empty table of the key alone, and returns its name. */
    String keyLedger(Connection connection, TablePlan plan) throws SQLException;

    /**
     * Whether two connections fill the table faster than one, and nothing in it minds the order.
     */
    boolean takesTwoWriters(Connection connection, TableId id) throws SQLException;

    boolean isDuplicateKey(SQLException e);

    /** Makes an auto-increment column go on after this value. */
    void continueAfter(Connection connection, TableId id, String column, long value)
        throws SQLException;

    /** Readies the open transaction for a commit that cannot fail; names it if the database can. */
    Optional<String> prepareCommit(Connection connection) throws SQLException;

    /** Whether a transaction that {@link #prepareCommit} named was committed. */
    boolean wasCommitted(Connection connection, String transaction) throws SQLException;
  }
}
