package io.seatunnelgravitino.transport;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.StockTimeZones;
import io.seatunnelgravitino.runtime.delegate.StockSink;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.TargetSchema;
import io.seatunnelgravitino.transport.file.FileSink;
import io.seatunnelgravitino.transport.format.Codec;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.kafka.TopicSink;
import io.seatunnelgravitino.transport.kafka.Topics;
import java.util.Collections;
import java.util.List;
import org.apache.seatunnel.api.common.JobContext;

/** Builds the destination for rows that go to a topic, to files or through a stock connector. */
public final class TransportSinks {
  private TransportSinks() {}

  /**
   * @param table is created and evolved as usual, and gives the rows their schema
   */
  public static Destination of(
      GravitinoClient client, TransportOptions options, SinkTable table, JobContext job) {
    Transport transport = new Transport(client, options);
    TargetSchema schema = new GravitinoSchema(table);
    Format format =
        transport.isKafka() || transport.isFiles() ? transport.format().orElse(null) : null;
    if (format == null) {
      String connector = transport.connector();
      if (StockTimeZones.usesJvmZone(connector)) {
        // Each node checks again by its own zone, but only this check comes before the table is
        // made.
        StockTimeZones.refuseInstants(
            connector, table.id(), table.policy().declared(table.definition()).columnList());
      }
      return new StockSink(
          connector,
          transport.stockOptions(transport.stockFormat()),
          job,
          schema,
          StockSink.Shape.UNCHANGED);
    }
    if (!format.isText() && transport.isFiles()) {
      return transport
          .location(table.id())
          .columnarSink(format, transport.stockOptions(Collections.emptyMap()), job, schema);
    }
    transport.checkOptions(transport.isKafka() ? Topics.OPTIONS : ImmutableList.of());
    transport.formatOptions.requireWritable();
    Codec codec = transport.codec(format, table.id());
    return transport.isKafka()
        ? new TopicSink(transport.topics(Access.WRITE), codec, schema)
        : new FileSink(
            transport.location(table.id()), codec, format == Format.CSV ? ".csv" : ".json", schema);
  }

  /** Connects for each call: such a table is looked at only as a task starts. */
  private static final class GravitinoSchema implements TargetSchema {
    private static final long serialVersionUID = 1L;

    private final SinkTable table;

    GravitinoSchema(SinkTable table) {
      this.table = table;
    }

    @Override
    public TablePlan evolve(TableDefinition rows, List<ColumnEvent> events, List<String> lost) {
      try (Metalake metalake = new Metalake(table.server())) {
        MetadataApplier applier =
            new MetadataApplier(
                metalake.provider(table.id().catalog()), table.id(), table.policy());
        return applier.sync(applier.load(), rows, events, lost);
      }
    }

    @Override
    public TablePlan evolve() {
      return evolve(table.definition(), ImmutableList.of(), ImmutableList.of());
    }
  }
}
