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
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;
import org.jspecify.annotations.Nullable;

/** All that differs between the databases that our own reader and writer serve. */
public interface Dialect {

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

  /** A string constant, under the settings of {@link Sessions}. */
  String literal(String text);

  /** Whether a backslash escapes the next character in a plain string constant. */
  boolean backslashEscapes();

  /**
   * Whether the column's constants are not simply the text of its values, as where a number is
   * money. No range is cut in such a column, and no value goes into it unparsed.
   */
  boolean hasSpecialLiterals(ColumnDefinition column);

  Sessions sessions();

  Metadata metadata();

  Lookup lookup();

  Reading reading();

  Writing writing();

  Snapshots snapshots();

  /** A new one, which may keep what it learns of the database. */
  Publishing publishing();

  Optional<BinaryCopy> binaryCopy();

  /** What a connection's transactions are for. */
  enum Purpose {
    DESCRIBE,
    READ,
    /** Reading, with all statements of a transaction seeing one moment. */
    SNAPSHOT,
    WRITE
  }

  /**
   * The settings under which values read and write the same everywhere, and no limit of a server,
   * database, role or URL cuts a copy short.
   */
  interface Sessions {
    /** The properties are the callee's to change. */
    Connection connect(String url, Properties properties) throws SQLException;

    /**
     * Sets a new connection up. Returns the statements, if any, that each transaction starts with.
     */
    Optional<String> prepare(Connection connection, Purpose purpose) throws SQLException;

    /**
     * Runs and commits statements that name the schema's tables, on a new connection that is closed
     * next. They keep the server's limit on waits for locks, as all other users may queue behind
     * such a wait.
     */
    void runScript(Connection connection, String schema, String script) throws SQLException;
  }

  /** The database's own word on its tables. */
  interface Metadata {

    Optional<TableDefinition> describe(Connection connection, TableId id) throws SQLException;

    /** The names that are taken in a schema, be it by a table or a view. */
    List<String> names(Connection connection, String schema) throws SQLException;

    /** Each partition of a schema, with the table in that schema that it belongs to. */
    Map<String, String> partitions(Connection connection, String schema) throws SQLException;

    /**
     * The tables whose foreign keys point here and, if it is to be dropped, the views that forbid
     * it and the tables that share its rows.
     */
    List<String> dependents(Connection connection, TableId id, boolean dropping)
        throws SQLException;

    /** The other tables that show some of this one's rows, or whose rows it shows. */
    List<TableId> relatives(Connection connection, TableId id) throws SQLException;

    JdbcRules rules(Connection connection) throws SQLException;
  }

  /** What the names in a condition can stand for, on a connection for {@link Purpose#READ}. */
  interface Lookup {
    /** Throws {@link Refusal} if the database would take the name for another. */
    void checkName(String name);

    /** The schemas whose tables need not be qualified. */
    List<String> searchPath(Connection connection) throws SQLException;

    /** All tables and views, the system's too. */
    List<TableId> tables(Connection connection, String catalog) throws SQLException;

    /** Whether it is one of the system's that hold samples, or pieces, of other tables' rows. */
    boolean showsValuesOfOtherTables(TableId table);

    /**
     * Each function that could read a table, under its name and that of any operator that calls it.
     */
    List<Map.Entry<String, TableId>> functions(Connection connection, String catalog)
        throws SQLException;

    /**
     * The SQL of all such functions of one name, and their search paths; empty if one has no SQL.
     */
    Optional<String> definition(Connection connection, TableId function) throws SQLException;
  }

  /** Rows out of the database, as it prints them. */
  interface Reading {
    /**
     * For each of these tables that also shows the rows of another of them, a condition that leaves
     * those out.
     */
    Map<TableId, String> withoutRowsOfOthers(Connection connection, Set<TableId> tables)
        throws SQLException;

    String select(String quotedColumn, Type stored, @Nullable String nativeType);

    /** Selects a text column as bytes: its UTF-8, or what it holds if that has no encoding. */
    String selectBytes(String quotedColumn);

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

    /** The text of a row value, in any column but one of bytes. It throws {@link Refusal}. */
    Function<Object, String> encoder(ColumnDefinition column);

    void append(Connection connection, String table, EncodedRows rows) throws SQLException;

    /** Inserts or updates by key. No two of the rows have the same key. */
    void upsert(Connection connection, TablePlan plan, EncodedRows rows) throws SQLException;

    /** Each row holds only the key. */
    void delete(Connection connection, TablePlan plan, EncodedRows keys) throws SQLException;

    /** A field of {@link EncodedRows} that is not binary, as SQL. */
    String constant(PackedRows.Cursor row, int field, Type type);

    /**
     * Whether two connections fill the table faster than one, and nothing in it minds the order.
     */
    boolean takesTwoWriters(Connection connection, TableId id) throws SQLException;

    boolean isDuplicateKey(SQLException e);

    /** The statement that removes the table's rows, and none of another table. */
    String truncate(Connection connection, TableId id) throws SQLException;

    /** Makes an auto-increment column go on after this value. */
    void continueAfter(Connection connection, TableId id, String column, long value)
        throws SQLException;
  }
}
