package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.sql.Connection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.source.SupportParallelism;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Reads tables of one PostgreSQL or MySQL catalog. */
final class JdbcSource
    implements SeaTunnelSource<SeaTunnelRow, JdbcSplit, byte[]>, SupportParallelism {
  private static final long serialVersionUID = 1L;

  final Dialect dialect;
  final LinkedHashMap<String, SourceTable> tables = new LinkedHashMap<>();

  JdbcSource(Dialect dialect, List<SourceTable> tables) {
    this.dialect = dialect;
    tables.forEach(table -> this.tables.put(table.id().toString(), table));
  }

  SourceTable table(JdbcSplit split) {
    SourceTable table = tables.get(split.table);
    if (table == null) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          "the checkpoint has rows to read from "
              + split.table
              + ", which the job no longer names.");
    }
    return table;
  }

  /** A connection for reading, with a login that this node fetches for itself. */
  LazyConnection connection() {
    return new LazyConnection(
        this::connect, connection -> Sql.execute(connection, dialect.reading().readOnly()));
  }

  private Connection connect() {
    SourceTable any = tables.values().iterator().next();
    try (GravitinoClient client = new GravitinoClient(any.server())) {
      return new JdbcProvider(client, client.loadCatalog(any.id().catalog()), dialect).connect();
    }
  }

  @Override
  public String getPluginName() {
    return GravitinoOptions.IDENTIFIER;
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.BOUNDED;
  }

  @Override
  public List<CatalogTable> getProducedCatalogTables() {
    return tables.values().stream().map(SourceTable::produced).collect(Collectors.toList());
  }

  @Override
  public SourceReader<SeaTunnelRow, JdbcSplit> createReader(SourceReader.Context context) {
    return new JdbcReader(this, context);
  }

  @Override
  public SourceSplitEnumerator<JdbcSplit, byte[]> createEnumerator(
      SourceSplitEnumerator.Context<JdbcSplit> context) {
    return new JdbcEnumerator(this, context, Checkpoints.newState());
  }

  @Override
  public SourceSplitEnumerator<JdbcSplit, byte[]> restoreEnumerator(
      SourceSplitEnumerator.Context<JdbcSplit> context, byte[] state) {
    return new JdbcEnumerator(this, context, Checkpoints.read(state));
  }

  @Override
  public Serializer<JdbcSplit> getSplitSerializer() {
    return JdbcSplit.SERIALIZER;
  }

  @Override
  public Serializer<byte[]> getEnumeratorStateSerializer() {
    return Checkpoints.AS_IS;
  }
}
