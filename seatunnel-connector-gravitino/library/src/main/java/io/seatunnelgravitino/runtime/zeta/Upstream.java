package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.catalog.CatalogTable;

/** Where a writer's rows come from. Each answer is empty on an engine that does not show it. */
public final class Upstream {
  /** A reader's counter of the bad records that it left out. */
  public static final String SKIPPED_METRIC = "GravitinoSkippedRecords";

  private final SinkWriter.Context context;

  private interface Question<T> {
    T to(ZetaTask sink) throws ReflectiveOperationException;
  }

  public Upstream(SinkWriter.Context context) {
    this.context = context;
  }

  public Optional<String> sourceName() {
    return ask(sink -> sink.source().getPluginName());
  }

  /** The tables as the source reads them, before any transform. */
  public Optional<List<CatalogTable>> sourceTables() {
    return ask(ZetaTask::sourceTables);
  }

  /**
   * For a sink that was built for one table: the tables whose rows may reach it. Of a union's
   * inputs, the engine builds a sink for the first and gives it the rows of all.
   */
  public Optional<List<CatalogTable>> inputsOfLoneSink() {
    return ask(sink ->
            sink.sinks().size() == 1 ? sink.inputTables() : ImmutableList.<CatalogTable>of())
        .filter(tables -> !tables.isEmpty());
  }

  public long skippedRecords() {
    return ask(sink -> sink.sourceMetrics().counter(SKIPPED_METRIC).getCount()).orElse(0L);
  }

  private <T> Optional<T> ask(Question<T> question) {
    try {
      return Optional.of(question.to(ZetaTask.of(context.getEventListener())));
    } catch (ReflectiveOperationException unknownEngine) {
      return Optional.empty();
    }
  }
}
