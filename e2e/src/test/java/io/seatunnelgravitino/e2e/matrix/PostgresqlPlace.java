package io.seatunnelgravitino.e2e.matrix;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.database.Database;
import java.util.List;

/** Reads PostgreSQL tables as the server prints them. */
record PostgresqlPlace(Schema schema) implements Place {
  private static final String COLUMNS =
      """
      SELECT attname, coalesce(base.typname, own.typname)
      FROM pg_attribute JOIN pg_type own ON own.oid = atttypid
        LEFT JOIN pg_type base ON base.oid = own.typbasetype
      WHERE attrelid = $$%s$$::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
      """;
  private static final String KEY =
      """
      SELECT attname FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
      WHERE conrelid = $$%s$$::regclass AND contype = 'p' ORDER BY array_position(conkey, attnum)
      """;

  @Override
  public String id(String table) {
    return schema.id(table);
  }

  @Override
  public List<String> tables() {
    return schema.tables();
  }

  @Override
  public Snapshot read(String table) {
    Database database = schema.catalog().database();
    String name = database.quote(table);
    return new Snapshot(
        database.query(schema.name(), COLUMNS.formatted(name)).stream()
            .map(
                row ->
                    new Snapshot.Column(row.get(0), kind(row.get(1)), row.get(1).startsWith("_")))
            .toList(),
        schema.rows(KEY.formatted(name)),
        database.query(schema.name(), "SELECT * FROM " + name));
  }

  private static Kind kind(String type) {
    return switch (type.replaceFirst("^_", "")) {
      case "bpchar" -> Kind.PADDED;
      case "int2", "int4", "int8", "numeric" -> Kind.NUMBER;
      case "money" -> Kind.MONEY;
      case "float4" -> Kind.FLOAT;
      case "float8" -> Kind.DOUBLE;
      case "bool" -> Kind.BOOLEAN;
      case "bit" -> Kind.BITS;
      case "bytea" -> Kind.BYTES;
      case "time" -> Kind.TIME;
      case "date", "timestamp" -> Kind.LOCAL;
      case "timestamptz" -> Kind.INSTANT;
      case "json", "jsonb" -> Kind.JSON;
      default -> Kind.TEXT;
    };
  }
}
