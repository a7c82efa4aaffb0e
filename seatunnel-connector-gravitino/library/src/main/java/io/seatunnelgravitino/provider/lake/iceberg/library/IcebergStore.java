package io.seatunnelgravitino.provider.lake.iceberg.library;

import com.google.common.collect.Iterables;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.lake.NestedValues;
import io.seatunnelgravitino.provider.lake.Store;
import io.seatunnelgravitino.provider.lake.iceberg.IcebergSettings;
import io.seatunnelgravitino.runtime.sink.Commit;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SerializationUtil;
import org.jspecify.annotations.Nullable;

/** One Iceberg catalog. This package is loaded beside the library, inside the stock connector. */
public final class IcebergStore implements Store {
  /** In the summary of each snapshot that we commit. */
  private static final String COMMIT_ID = "seatunnel.commit-id";

  private final Catalog catalog;
  private @Nullable TableId lastReadId;
  private @Nullable Table lastRead;

  public IcebergStore(IcebergSettings settings) {
    settings.jdbcDriver().ifPresent(IcebergStore::loadDriver);
    catalog =
        CatalogUtil.buildIcebergCatalog(settings.name(), settings.properties(), settings.hadoop());
  }

  private static void loadDriver(String name) {
    try {
      Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new ConnectorException(
          ErrorCode.NOT_INSTALLED,
          "the Iceberg catalog needs " + name + ". Put its jar in lib/ on every node.");
    }
  }

  /** Gravitino joins the levels of a namespace with colons. */
  private Table load(TableId id) {
    return catalog.loadTable(TableIdentifier.of(Namespace.of(id.schema().split(":")), id.name()));
  }

  @Override
  public List<String> parts(TableId id) throws IOException {
    Table table = load(id);
    if (table.properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING)) {
      throw new Refusal(
          "it has imported files, whose columns the stock connector's library would match by"
              + " position. Rewrite its data files, and unset "
              + TableProperties.DEFAULT_NAME_MAPPING
              + ".");
    }
    List<String> parts = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      for (FileScanTask task : tasks) {
        if (task.file().format() == FileFormat.ORC) {
          throw new Refusal(
              "it has ORC files, which the stock Iceberg connector's jar cannot read. Rewrite them as Parquet.");
        }
        parts.add(SerializationUtil.serializeToBase64(task));
      }
    }
    return parts;
  }

  @Override
  public Rows read(TableId id, String part, List<ColumnDefinition> columns) {
    Table table = lastRead != null && id.equals(lastReadId) ? lastRead : load(id);
    lastRead = table;
    lastReadId = id;
    List<Types.NestedField> fields = new ArrayList<>();
    List<UnaryOperator<Object>> decoders = new ArrayList<>();
    for (ColumnDefinition column : columns) {
      Types.NestedField field = field(table, column.name());
      fields.add(field);
      decoders.add(IcebergValues.decoder(column.dataType(), field.type()));
    }
    CloseableIterable<Record> records =
        open(
            table.newScan().project(new Schema(fields)),
            SerializationUtil.deserializeFromBase64(part));
    Iterator<Record> iterator = records.iterator();
    return new Rows() {
      @Override
      public @Nullable Object @Nullable [] next() {
        if (!iterator.hasNext()) {
          return null;
        }
        // Columns that deletes need come after those that were asked for.
        Record record = iterator.next();
        @Nullable Object[] values = new Object[decoders.size()];
        Arrays.setAll(values, i -> NestedValues.apply(decoders.get(i), record.get(i)));
        return values;
      }

      @Override
      public void close() throws IOException {
        records.close();
      }
    };
  }

  static Types.NestedField field(Table table, String name) {
    Types.NestedField field = table.schema().asStruct().field(name);
    if (field == null) {
      throw new Refusal("its column " + name + " is gone. Start the job again.");
    }
    return field;
  }

  /** The library applies delete files, but its public reader only takes whole tables. */
  @SuppressWarnings("unchecked")
  private static CloseableIterable<Record> open(TableScan scan, FileScanTask task) {
    try {
      Class<?> type =
          Class.forName(IcebergGenerics.class.getPackage().getName() + ".GenericReader");
      Constructor<?> constructor = type.getDeclaredConstructor(TableScan.class, boolean.class);
      Method open = type.getDeclaredMethod("open", FileScanTask.class);
      constructor.setAccessible(true);
      open.setAccessible(true);
      return (CloseableIterable<Record>) open.invoke(constructor.newInstance(scan, false), task);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot open " + task.file().path(), e);
    }
  }

  @Override
  public Layout layout(TableId id, TableDefinition table) {
    return new IcebergLayout(load(id), table);
  }

  @Override
  public void commit(TableId id, Commit commit, boolean retry, boolean replaces)
      throws IOException {
    Table table = load(id);
    if (retry && isCommitted(table, commit)) {
      return;
    }
    List<DataFile> files = new ArrayList<>();
    for (String text : commit.staged()) {
      DataFile file = SerializationUtil.deserializeFromBase64(text);
      if (retry && !exists(table, file)) {
        throw ConnectorException.about(
            id,
            ErrorCode.CANNOT_RESTORE,
            file.path() + " was deleted before it became part of the table. Start the job afresh.");
      }
      files.add(file);
    }
    if (replaces) {
      OverwriteFiles overwrite =
          table.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
      files.forEach(overwrite::addFile);
      overwrite.set(COMMIT_ID, commit.id()).commit();
    } else {
      AppendFiles append = table.newAppend();
      files.forEach(append::appendFile);
      append.set(COMMIT_ID, commit.id()).commit();
    }
  }

  private static boolean isCommitted(Table table, Commit commit) throws IOException {
    boolean mayHaveExpired = false;
    for (Snapshot snapshot : table.snapshots()) {
      if (snapshot.summary() != null && commit.id().equals(snapshot.summary().get(COMMIT_ID))) {
        return true;
      }
      Long parent = snapshot.parentId();
      mayHaveExpired |=
          parent != null
              && table.snapshot(parent) == null
              && snapshot.timestampMillis() >= commit.time();
    }
    if (!mayHaveExpired || commit.staged().isEmpty()) {
      return false;
    }
    // After a snapshot expires, its files are either still in the table or deleted with it.
    DataFile file = SerializationUtil.deserializeFromBase64(commit.staged().get(0));
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      String path = file.path().toString();
      return !exists(table, file)
          || Iterables.any(tasks, task -> path.contentEquals(task.file().path()));
    }
  }

  private static boolean exists(Table table, DataFile file) {
    return table.io().newInputFile(file.path().toString()).exists();
  }

  @Override
  public void discard(TableId id, List<String> files) {
    Table table = load(id);
    for (String text : files) {
      table
          .io()
          .deleteFile(SerializationUtil.<DataFile>deserializeFromBase64(text).path().toString());
    }
  }

  @Override
  public void truncate(TableId id) {
    load(id).newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
  }

  @Override
  public void close() throws IOException {
    if (catalog instanceof Closeable) {
      ((Closeable) catalog).close();
    }
  }
}
