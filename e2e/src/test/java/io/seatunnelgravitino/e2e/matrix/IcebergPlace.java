package io.seatunnelgravitino.e2e.matrix;

import io.seatunnelgravitino.e2e.lake.IcebergCatalog;
import io.seatunnelgravitino.e2e.support.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Reads Iceberg tables with Iceberg's own library. */
public record IcebergPlace(String name) implements LakePlace {
  /** A namespace that does not exist yet. */
  public static IcebergPlace missing() {
    IcebergCatalog.get();
    return new IcebergPlace(Names.unique("s"));
  }

  @Override
  public String id(String table) {
    return IcebergCatalog.NAME + "." + name + "." + table;
  }

  @Override
  public List<String> tables() {
    Namespace namespace = Namespace.of(name);
    return IcebergCatalog.get().namespaceExists(namespace)
        ? IcebergCatalog.get().listTables(namespace).stream().map(TableIdentifier::name).toList()
        : List.of();
  }

  public Table table(String table) {
    return IcebergCatalog.get().loadTable(TableIdentifier.of(name, table));
  }

  /** Each column as Iceberg prints it, without its id: {@code name: required int}. */
  public List<String> columns(String table) {
    return table(table).schema().columns().stream()
        .map(field -> field.toString().replaceAll("\\d+: ", ""))
        .toList();
  }

  @Override
  public Path folder(String table) {
    return Path.of(URI.create(table(table).location()));
  }

  @Override
  public Snapshot read(String table) {
    Table loaded = table(table);
    List<List<String>> rows = new ArrayList<>();
    try (CloseableIterable<Record> records = IcebergGenerics.read(loaded).build()) {
      for (Record record : records) {
        rows.add(
            IntStream.range(0, loaded.schema().columns().size())
                .mapToObj(i -> Printed.of(record.get(i)))
                .toList());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Snapshot(
        loaded.schema().columns().stream()
            .map(
                field ->
                    new Snapshot.Column(
                        field.name(), kind(field.type()), field.type().isListType()))
            .toList(),
        List.of(),
        rows);
  }

  private static Kind kind(Type type) {
    return switch (type.typeId()) {
      case LIST -> kind(type.asListType().elementType());
      case INTEGER, LONG, DECIMAL -> Kind.NUMBER;
      case FLOAT -> Kind.FLOAT;
      case DOUBLE -> Kind.DOUBLE;
      case BOOLEAN -> Kind.BOOLEAN;
      case BINARY, FIXED -> Kind.BYTES;
      case TIME -> Kind.TIME;
      case DATE -> Kind.LOCAL;
      case TIMESTAMP ->
          ((Types.TimestampType) type).shouldAdjustToUTC() ? Kind.INSTANT : Kind.LOCAL;
      default -> Kind.TEXT;
    };
  }
}
