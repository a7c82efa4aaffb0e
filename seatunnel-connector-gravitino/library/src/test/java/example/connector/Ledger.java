package example.connector;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.configuration.Option;
import org.apache.seatunnel.api.configuration.Options;
import org.apache.seatunnel.api.configuration.util.OptionRule;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.connector.TableSink;
import org.apache.seatunnel.api.table.factory.TableSinkFactory;
import org.apache.seatunnel.api.table.factory.TableSinkFactoryContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** A sink that commits its rows to a file, which must exist when the sink is built. */
public class Ledger implements TableSinkFactory<SeaTunnelRow, Void, Ledger.Lines, Ledger.Lines> {
  private static final Option<String> FILE = Options.key("file").stringType().noDefaultValue();

  public record Lines(List<String> text) implements Serializable {}

  @Override
  public String factoryIdentifier() {
    return "Ledger";
  }

  @Override
  public OptionRule optionRule() {
    return OptionRule.builder().required(FILE).build();
  }

  @Override
  public TableSink<SeaTunnelRow, Void, Lines, Lines> createSink(TableSinkFactoryContext context) {
    Path file = Path.of(context.getOptions().get(FILE));
    if (!Files.exists(file)) {
      throw new IllegalStateException("built too early");
    }
    return () -> new Sink(file);
  }

  private record Sink(Path file) implements SeaTunnelSink<SeaTunnelRow, Void, Lines, Lines> {
    @Override
    public String getPluginName() {
      return "Ledger";
    }

    @Override
    public SinkWriter<SeaTunnelRow, Lines, Void> createWriter(SinkWriter.Context context) {
      List<String> lines = new ArrayList<>();
      return new SinkWriter<>() {
        @Override
        public void write(SeaTunnelRow row) {
          Numbers.checkIsolated();
          lines.add(String.valueOf(row.getField(0)));
        }

        @Override
        public Optional<Lines> prepareCommit() {
          return Optional.of(new Lines(lines));
        }

        @Override
        public void abortPrepare() {}

        @Override
        public void close() {}
      };
    }

    @Override
    public Optional<SinkAggregatedCommitter<Lines, Lines>> createAggregatedCommitter() {
      return Optional.of(
          new SinkAggregatedCommitter<>() {
            private Path initialized;

            @Override
            public void init() {
              initialized = file;
            }

            @Override
            public List<Lines> commit(List<Lines> all) throws IOException {
              Numbers.checkIsolated();
              Files.write(initialized, combine(all).text(), StandardOpenOption.APPEND);
              return List.of();
            }

            @Override
            public Lines combine(List<Lines> all) {
              return new Lines(all.stream().flatMap(lines -> lines.text().stream()).toList());
            }

            @Override
            public void abort(List<Lines> all) {}

            @Override
            public void close() {}
          });
    }
  }
}
