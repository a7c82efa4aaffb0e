package io.seatunnelgravitino.runtime.delegate;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.StockTimeZones;
import io.seatunnelgravitino.runtime.sink.BatchPublisher;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.Publisher;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import io.seatunnelgravitino.runtime.sink.SharedResources;
import io.seatunnelgravitino.runtime.sink.TableWriter;
import io.seatunnelgravitino.runtime.sink.TargetSchema;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.serialization.DefaultSerializer;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportResourceShare;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.common.constants.JobMode;

/**
 * Writes one table through a stock sink. That is built at its first use on each node, when the
 * table exists, and is never serialized. Its own save modes are not run.
 */
public final class StockSink implements Destination {
  private static final long serialVersionUID = 1L;

  final TargetSchema schema;
  final Shape shape;
  private final String connector;
  private final StockOptions options;
  private final JobContext job;

  /** What the stock sink is told of the table, and given of each row. */
  public static class Shape implements Serializable {
    /** The target's own columns and types. */
    public static final Shape UNCHANGED = new Shape();

    private static final long serialVersionUID = 1L;

    protected TableDefinition table(TableId id, TableDefinition projected) {
      return projected;
    }

    protected RowProjection projection(TablePlan plan) {
      return RowProjection.toTargetTypes(plan);
    }

    protected void checkKind(TableId id, RowKind kind) {}

    /** Whether its commits only rename finished files, and so can wait for a batch job's end. */
    protected boolean stagesFiles() {
      return false;
    }
  }

  /** The stock sink on this node. */
  static final class Instance {
    final StockConnector connector;
    final SeaTunnelSink<SeaTunnelRow, Object, Object, Object> sink;

    private Instance(
        StockConnector connector, SeaTunnelSink<SeaTunnelRow, Object, Object, Object> sink) {
      this.connector = connector;
      this.sink = sink;
    }

    Serializer<Object> commitInfos() {
      return sink.getCommitInfoSerializer().orElseGet(Instance::javaSerializer);
    }

    Serializer<Object> aggregatedInfos() {
      return sink.getAggregatedCommitInfoSerializer().orElseGet(Instance::javaSerializer);
    }

    @SuppressWarnings("unchecked")
    private static Serializer<Object> javaSerializer() {
      return (Serializer<Object>) (Serializer<?>) new DefaultSerializer<>();
    }

    /**
     * Runs {@code init} where the engine would, and gives the writer or committer resources of its
     * own.
     */
    @SuppressWarnings("unchecked")
    MultiTableResourceManager<Object> share(Object stock, Runnable init) {
      return connector.call(
          () -> {
            MultiTableResourceManager<Object> resources =
                stock instanceof SupportResourceShare
                    ? ((SupportResourceShare<Object>) stock).initMultiTableResourceManager(1, 1)
                    : null;
            init.run();
            if (resources == null) {
              return new MultiTableResourceManager<Object>() {};
            }
            ((SupportResourceShare<Object>) stock).setMultiTableResourceManager(resources, 0);
            return resources;
          });
    }

    void close(StockConnector.Step own, MultiTableResourceManager<Object> resources) {
      try {
        connector.run(own);
      } finally {
        connector.run(resources::close);
      }
    }
  }

  /** Throws if the connector is missing on this node, or its options are wrong. */
  public StockSink(
      String connector, StockOptions options, JobContext job, TargetSchema schema, Shape shape) {
    StockConnector.sink(connector).checkSinkOptions(options.get());
    this.connector = connector;
    this.options = options;
    this.job = job;
    this.schema = schema;
    this.shape = shape;
  }

  Instance build(TablePlan plan) {
    TableDefinition written = shape.table(plan.id(), RowProjection.projectedTable(plan));
    if (StockTimeZones.usesJvmZone(connector)) {
      StockTimeZones.refuseInstants(connector, plan.id(), written.columnList());
    }
    StockConnector stock = StockConnector.sink(connector);
    CatalogTable table =
        GravitinoTableSchemaConvertor.forRows(TypeMapping.LOSSLESS).convert(plan.id(), written);
    return new Instance(stock, stock.newSink(table, options.get(), job));
  }

  @Override
  public Follows follows() {
    return Follows.NO_CHANGES;
  }

  @Override
  public TableWriter openWriter(
      SinkWriter.Context context, SharedResources shared, List<JsonNode> restored) {
    return new StockWriter(this, context, restored);
  }

  boolean publishesAtEnd() {
    return shape.stagesFiles() && job.getJobMode() != JobMode.STREAMING;
  }

  @Override
  public Optional<BatchPublisher> batchPublisher() {
    return publishesAtEnd() ? Optional.of(new StockFilePublisher()) : Optional.empty();
  }

  /** Always present: the engine asks before the stock sink can be built. */
  @Override
  public Optional<Publisher> publisher() {
    return Optional.of(new StockPublisher(this));
  }
}
