package io.seatunnelgravitino.transport;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.convert.SchemaBlock;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.runtime.delegate.StockSource;
import io.seatunnelgravitino.runtime.source.GravitinoSource;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.SplitSource;
import io.seatunnelgravitino.transport.file.FileSource;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.RecordType;
import io.seatunnelgravitino.transport.format.StockTypes;
import io.seatunnelgravitino.transport.kafka.SchemaWatch;
import io.seatunnelgravitino.transport.kafka.TopicSource;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Builds the source for rows that are in a topic, in files or behind a stock connector. */
public final class TransportSources {
  private static final String FILE_NAMES = "file_filter_pattern";

  private final Transport transport;
  private final SourceTable table;
  private final RecordType records;
  private final @Nullable Format format;

  /**
   * @param table gives the rows their schema
   */
  public TransportSources(
      GravitinoClient client, TransportOptions options, SourceTable table, boolean skipBadRecords) {
    this.transport = new Transport(client, options);
    this.table = table;
    this.format = transport.format().orElse(null);
    this.records = new RecordType(table.produced(), transport.formatOptions, skipBadRecords);
  }

  public boolean isTopic() {
    return transport.isKafka();
  }

  /**
   * @param watch null unless a stream is to follow the columns that its table gains
   */
  public SeaTunnelSource<SeaTunnelRow, ?, ?> build(
      SchemaWatch.@Nullable Request watch, boolean directCopy) {
    if (format == null || !(transport.isKafka() || transport.isFiles())) {
      return stock();
    }
    return new GravitinoSource(
        ImmutableList.of(table),
        transport.isKafka() ? topic(format, watch) : files(format),
        directCopy);
  }

  private SplitSource topic(Format messages, SchemaWatch.@Nullable Request watch) {
    transport.checkOptions(TopicSource.OPTIONS);
    if (!messages.isText()) {
      StockTypes.check(messages, table.id(), table.definition().columnList());
    }
    return new TopicSource(
        transport.topics(Access.READ),
        transport.options,
        transport.codec(messages, table.id()),
        records,
        messages.isText() ? watch : null);
  }

  private SplitSource files(Format files) {
    transport.checkOptions(ImmutableList.of(FILE_NAMES));
    return new FileSource(
        transport.location(table.id()),
        fileNames(),
        transport.codec(files, table.id()),
        records,
        files.carriesChanges());
  }

  private Pattern fileNames() {
    try {
      return Pattern.compile(transport.options.text(FILE_NAMES).orElse(".*"), Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      throw ConnectorException.badOption(
          "options."
              + FILE_NAMES
              + " is a regular expression, such as \".*[.]csv\": "
              + e.getDescription()
              + ".");
    }
  }

  private StockSource stock() {
    Map<String, Object> derived = new HashMap<>();
    if (format == null) {
      derived.putAll(transport.stockFormat());
      boolean fromText = transport.formatName().orElse("").matches("(?i)text|xml");
      derived.put("schema", SchemaBlock.of(table.definition(), fromText));
    }
    String connector = transport.connector();
    return new StockSource(
        table,
        connector,
        transport.stockOptions(derived),
        new StockRowDecoder(connector, records, format));
  }
}
