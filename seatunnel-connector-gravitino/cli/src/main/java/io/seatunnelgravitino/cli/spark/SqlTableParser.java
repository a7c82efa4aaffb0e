package io.seatunnelgravitino.cli.spark;

import io.seatunnelgravitino.cli.schema.Aspect;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.cli.spark.SqlScanner.Kind;
import io.seatunnelgravitino.cli.spark.SqlScanner.Token;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.expressions.transforms.Transforms;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.types.Type;
import org.jspecify.annotations.Nullable;

/** Reads a CREATE TABLE, a list of columns or one STRUCT in Spark SQL. */
public final class SqlTableParser {
  /** The first words of clauses that say how a table is stored. */
  private static final List<String> STORAGE_CLAUSES =
      List.of(
          "USING",
          "OPTIONS",
          "TBLPROPERTIES",
          "LOCATION",
          "STORED",
          "ROW",
          "CLUSTERED",
          "CLUSTER",
          "SKEWED",
          "DEFAULT");

  private static final List<String> CREATE_WORDS =
      List.of("OR", "TABLE", "EXTERNAL", "TEMPORARY", "TEMP");

  private final SqlScanner sql;
  private final SqlTypeParser types;
  private final Place root;
  private final List<ColumnDefinition> columns = new ArrayList<>();
  private final List<Index> keys = new ArrayList<>();
  private final List<Transform> partitioning = new ArrayList<>();
  private final Map<String, String> columnsByLowerCase = new HashMap<>();
  private final List<Runnable> afterColumns = new ArrayList<>();
  private final Set<Aspect> stated =
      EnumSet.of(Aspect.NULLABILITY, Aspect.COMMENTS, Aspect.DEFAULTS);
  private String tableName;
  private @Nullable String tableComment;

  private SqlTableParser(SchemaFile file, Place root) throws IOException {
    this.sql = new SqlScanner(file, file.text());
    this.types = new SqlTypeParser(sql);
    this.root = root;
    this.tableName = file.tableName();
  }

  public static SchemaDocument read(SchemaFile file, Place root) throws IOException {
    return new SqlTableParser(file, root).document();
  }

  private SchemaDocument document() {
    if (CREATE_WORDS.stream().anyMatch(word -> sql.at("CREATE", word))) {
      createTable();
    } else if (sql.at("STRUCT", "<")) {
      sql.next();
      types.structFields(root).forEach(field -> columns.add(Fields.toColumn(field)));
    } else if (sql.accept("(")) {
      elements();
      closeList();
    } else {
      elements();
    }
    boolean ended = sql.accept(";");
    if (sql.peek().kind() != Kind.END) {
      throw sql.expected(ended ? "one table in the file" : "',' or the end of the file");
    }
    afterColumns.forEach(Runnable::run);
    TableDefinition table =
        new TableDefinition(tableName, columns)
            .withComment(tableComment)
            .withIndexes(keys)
            .withPartitioning(partitioning);
    Set<String> key = Set.copyOf(table.primaryKey());
    return new SchemaDocument(
        table.mapColumns(c -> key.contains(c.name()) ? c.withNullable(false) : c), stated);
  }

  private void createTable() {
    sql.expect("CREATE");
    sql.accept("OR", "REPLACE");
    List.of("TEMPORARY", "TEMP", "EXTERNAL").forEach(sql::accept);
    sql.expect("TABLE");
    sql.accept("IF", "NOT", "EXISTS");
    do {
      tableName = sql.name();
    } while (sql.accept("."));
    sql.expect("(");
    elements();
    closeList();
    stated.addAll(List.of(Aspect.TABLE_COMMENT, Aspect.PARTITIONING));
    while (!atStatementEnd()) {
      if (sql.accept("COMMENT")) {
        tableComment = sql.string();
      } else if (sql.accept("PARTITIONED", "BY")) {
        sql.expect("(");
        do {
          partitionField();
        } while (sql.accept(","));
        closeList();
      } else {
        storageClause();
      }
    }
  }

  private void closeList() {
    if (!sql.accept(")")) {
      throw sql.expected("',' or ')'");
    }
  }

  private boolean atStatementEnd() {
    return sql.peek().kind() == Kind.END || sql.at(";");
  }

  private void storageClause() {
    if (STORAGE_CLAUSES.stream().noneMatch(sql::at)) {
      throw sql.expected("a clause of CREATE TABLE");
    }
    // Only the keyword is shown: OPTIONS may hold a password.
    root.note("its " + sql.next().text().toUpperCase(Locale.ROOT) + " clause is not carried");
    while (!atStatementEnd()
        && Stream.of("COMMENT", "PARTITIONED", "CREATE").noneMatch(sql::at)
        && STORAGE_CLAUSES.stream().noneMatch(sql::at)) {
      sql.skip();
    }
  }

  private void elements() {
    do {
      if (!constraint()) {
        column();
      }
    } while (sql.accept(",") && !sql.at(")") && !atStatementEnd());
  }

  private boolean constraint() {
    Token start = sql.peek();
    String name = null;
    if (sql.accept("CONSTRAINT") && !sql.at(":")) {
      name = sql.name();
    }
    if (sql.accept("PRIMARY", "KEY", "(")) {
      key(Index.IndexType.PRIMARY_KEY, name, keyColumns());
    } else if (sql.accept("UNIQUE", "(")) {
      key(Index.IndexType.UNIQUE_KEY, name, keyColumns());
    } else if (sql.at("FOREIGN", "KEY") || sql.at("CHECK", "(")) {
      root.note("a " + (sql.at("CHECK") ? "check" : "foreign key") + " is not carried");
      while (!atElementEnd()) {
        sql.skip();
      }
    } else {
      sql.backTo(start);
      return false;
    }
    return true;
  }

  private void key(Index.IndexType type, @Nullable String name, List<Token> names) {
    boolean primary = type == Index.IndexType.PRIMARY_KEY;
    if (!stated.add(primary ? Aspect.PRIMARY_KEY : Aspect.UNIQUE_KEYS) && primary) {
      throw sql.error(names.get(0), "a table has only one primary key");
    }
    afterColumns.add(
        () -> keys.add(Keys.of(type, name, names.stream().map(this::declared).toList())));
  }

  private List<Token> keyColumns() {
    List<Token> names = new ArrayList<>();
    do {
      names.add(nameToken());
    } while (sql.accept(","));
    closeList();
    return names;
  }

  private Token nameToken() {
    Token token = sql.peek();
    sql.name();
    return token;
  }

  /** The column's name as declared; Spark matches names in any letter case. */
  private String declared(Token name) {
    String column = columnsByLowerCase.get(name.text().toLowerCase(Locale.ROOT));
    if (column == null) {
      throw sql.error(name, "there is no column " + name.text());
    }
    return column;
  }

  private boolean atElementEnd() {
    return sql.at(",") || sql.at(")") || atStatementEnd();
  }

  private String column() {
    Token token = nameToken();
    String name = token.text();
    if (columnsByLowerCase.put(name.toLowerCase(Locale.ROOT), name) != null) {
      throw sql.error(token, "the column " + name + " is declared twice");
    }
    sql.accept(":");
    Place place = types.enter(root, name);
    Type type = types.type(place);
    boolean nullable = true;
    boolean identity = false;
    String comment = null;
    Expression defaultValue = null;
    while (true) {
      if (sql.accept("NOT", "NULL")) {
        nullable = false;
      } else if (sql.accept("COMMENT")) {
        comment = sql.string();
      } else if (sql.accept("PRIMARY", "KEY")) {
        key(Index.IndexType.PRIMARY_KEY, null, List.of(token));
      } else if (sql.accept("DEFAULT")) {
        defaultValue = SqlDefaults.read(sql, type, place, this::skipExpression);
      } else if (sql.accept("GENERATED")) {
        identity = generated(place);
      } else if (sql.accept("COLLATE")) {
        place.note("its collation " + sql.name() + " is not carried");
      } else if (!sql.accept("NULL")) {
        columns.add(
            new ColumnDefinition(name, type)
                .withComment(comment)
                .withNullable(nullable && !identity)
                .withAutoIncrement(identity)
                .withDefault(defaultValue));
        return name;
      }
    }
  }

  /** Reads what follows GENERATED, and tells whether it makes an identity column. */
  private boolean generated(Place place) {
    if (!sql.accept("BY", "DEFAULT")) {
      sql.expect("ALWAYS");
    }
    sql.expect("AS");
    boolean identity = sql.accept("IDENTITY");
    if (sql.at("(")) {
      place.note("how its values are generated is not carried");
      sql.skip();
    } else if (!identity) {
      throw sql.expected("'(' or IDENTITY");
    }
    return identity;
  }

  private void skipExpression() {
    while (!atElementEnd()
        && !sql.at("NOT", "NULL")
        && Stream.of("COMMENT", "PRIMARY", "GENERATED").noneMatch(sql::at)) {
      sql.skip();
    }
  }

  private void partitionField() {
    Token first = nameToken();
    if (sql.accept("(")) {
      transform(first);
    } else if (atElementEnd()) {
      partitioning.add(Transforms.identity(declared(first)));
    } else if (sql.at(".")) {
      skipExpression();
      root.note("the partition field " + sql.sourceFrom(first) + " is not carried");
    } else {
      // Hive's form declares the column here.
      sql.backTo(first);
      partitioning.add(Transforms.identity(column()));
    }
  }

  private void transform(Token function) {
    int number = 0;
    List<Token> names = new ArrayList<>();
    do {
      if (sql.peek().kind() == Kind.NUMBER) {
        number = sql.integer(1, Integer.MAX_VALUE, "a number");
      } else {
        names.add(nameToken());
      }
    } while (sql.accept(",") || sql.accept("."));
    closeList();
    // Spark says days(ts) where Iceberg and Gravitino say day.
    String name = function.text().toLowerCase(Locale.ROOT).replaceFirst("s$", "");
    if (names.size() == 1
        && name.matches(number == 0 ? "identity|year|month|day|hour" : "bucket|truncate")) {
      partitioning.add(Partitionings.of(name, number, new String[] {declared(names.get(0))}));
    } else {
      root.note("the partition field " + sql.sourceFrom(function) + " is not carried");
    }
  }
}
