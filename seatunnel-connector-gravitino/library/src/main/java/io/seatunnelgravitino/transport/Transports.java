package io.seatunnelgravitino.transport;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.SchemaBlock;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.provider.Provider;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.delegate.StockOptions;
import io.seatunnelgravitino.runtime.delegate.StockSink;
import io.seatunnelgravitino.runtime.delegate.StockSource;
import io.seatunnelgravitino.runtime.delegate.StockTable;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.transport.file.ColumnarFiles;
import io.seatunnelgravitino.transport.file.FileFormat;
import io.seatunnelgravitino.transport.file.FileSink;
import io.seatunnelgravitino.transport.file.FileSource;
import io.seatunnelgravitino.transport.file.Location;
import io.seatunnelgravitino.transport.file.TextFiles;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.RecordType;
import io.seatunnelgravitino.transport.format.Target;
import io.seatunnelgravitino.transport.kafka.AvroMessages;
import io.seatunnelgravitino.transport.kafka.LiveSchema;
import io.seatunnelgravitino.transport.kafka.MessageFormat;
import io.seatunnelgravitino.transport.kafka.TopicSink;
import io.seatunnelgravitino.transport.kafka.TopicSource;
import io.seatunnelgravitino.transport.kafka.Topics;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigException;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigValueFactory;

/** Rows that are not in the table itself, but in a topic, a fileset or behind a stock connector. */
public final class Transports {
  private static final String FILE_NAMES = "file_filter_pattern";
  private static final Duration SHORTEST_REFRESH = Duration.ofMillis(100);

  private Transports() {}

  public static SeaTunnelSource<SeaTunnelRow, ?, ?> source(
      GravitinoClient client, List<SourceTable> tables) {
    SourceTable table = tables.get(0);
    Settings settings = table.settings();
    if (tables.size() > 1) {
      throw Settings.wrong(
          "topic, fileset and connector fill one table. Give each table a source block of its own.");
    }
    if (settings.has(GravitinoOptions.WHERE)) {
      throw Settings.wrong(
          "where is run by a database, so it does not go with topic, fileset or connector. Use a Sql transform.");
    }
    Transport transport = new Transport(client, settings);
    Format format = transport.format().orElse(null);
    RecordType records =
        new RecordType(table.produced(), transport.spelling, skipsBadRecords(settings));
    if (transport.isKafka()) {
      return topicSource(transport, requireNonNull(format), table, records);
    }
    if (settings.has(GravitinoOptions.SCHEMA_REFRESH_INTERVAL)) {
      throw Settings.wrong("schema_refresh_interval is for topics.");
    }
    if (transport.isFiles() && format != null) {
      transport.checkOptions(ImmutableList.of(FILE_NAMES));
      Location location = transport.location(table.id());
      FileFormat files =
          format.isText() ? new TextFiles(format) : new ColumnarFiles(location, format);
      return new FileSource(
          location, fileNames(transport.options), files, records, format.carriesChanges());
    }
    Map<String, Object> derived = new HashMap<>();
    if (format == null) {
      derived.putAll(transport.stockFormat());
      boolean fromText = transport.formatName().orElse("").matches("(?i)text|xml");
      derived.put("schema", SchemaBlock.of(table.definition(), fromText));
    }
    String connector = transport.connector();
    return new StockSource(
        ImmutableList.of(
            StockTable.decoded(
                connector,
                table.produced(),
                transport.stockOptions(derived),
                new StockRows(connector, records, format))));
  }

  private static TopicSource topicSource(
      Transport transport, Format format, SourceTable table, RecordType records) {
    transport.checkOptions(TopicSource.OPTIONS);
    Duration refresh = refreshInterval(table.settings());
    boolean follows =
        format.isText() && !refresh.isZero() && !table.settings().has(GravitinoOptions.COLUMNS);
    return new TopicSource(
        transport.topics(Access.READ),
        transport.options,
        format.isText()
            ? MessageFormat.text(format)
            : new AvroMessages(table.id(), table.definition()),
        records,
        follows ? new LiveSchema(table, refresh) : null);
  }

  public static SeaTunnelSink<SeaTunnelRow, ?, ?, ?> sink(Provider backend, SinkTable table) {
    Transport transport = new Transport(backend.client(), table.settings());
    Target.Finder finder = () -> target(table);
    Format format =
        transport.isKafka() || transport.isFiles() ? transport.format().orElse(null) : null;
    if (format == null) {
      String connector = transport.connector();
      StockOptions options = transport.stockOptions(transport.stockFormat());
      return new StockSink(
          connector,
          () -> {
            Target target = finder.find();
            CatalogTable written =
                new GravitinoTableSchemaConvertor().convert(target.id, target.table);
            return new StockTable(connector, written, options, target::map);
          });
    }
    if (!format.isText() && transport.isFiles()) {
      return transport
          .location(table.id())
          .columnarSink(format, transport.stockOptions(Collections.emptyMap()), finder);
    }
    transport.checkOptions(transport.isKafka() ? Topics.OPTIONS : ImmutableList.of());
    transport.spelling.requireWritable();
    return transport.isKafka()
        ? new TopicSink(transport.topics(Access.WRITE), format, transport.spelling, finder)
        : new FileSink(transport.location(table.id()), format, transport.spelling, finder);
  }

  private static Target target(SinkTable table) {
    try (Metalake metalake = new Metalake(table.server())) {
      Provider backend = metalake.backend(table.id().catalog());
      return new Target(
          new MetadataApplier(backend, table.id(), table.settings()).sync(table.definition()));
    }
  }

  private static boolean skipsBadRecords(Settings settings) {
    String policy = settings.text(GravitinoOptions.BAD_RECORDS).orElse("fail");
    if (!policy.matches("(?i)fail|skip")) {
      throw Settings.wrong("bad_records = " + policy + " is neither fail nor skip.");
    }
    return policy.equalsIgnoreCase("skip");
  }

  private static Pattern fileNames(FlatOptions options) {
    try {
      return Pattern.compile(options.text(FILE_NAMES).orElse(".*"), Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      throw Settings.wrong(
          "options."
              + FILE_NAMES
              + " is a regular expression, such as \".*[.]csv\": "
              + e.getDescription()
              + ".");
    }
  }

  /** A bare number is milliseconds, as everywhere in a job file. */
  private static Duration refreshInterval(Settings settings) {
    String text = settings.text(GravitinoOptions.SCHEMA_REFRESH_INTERVAL).orElse("30s");
    String wrong =
        "schema_refresh_interval = "
            + text
            + " is neither 0 nor a time from 100ms up, such as 30s or 5m.";
    try {
      Duration interval = ConfigValueFactory.fromAnyRef(text).atKey("time").getDuration("time");
      if (!interval.isZero() && interval.compareTo(SHORTEST_REFRESH) < 0) {
        throw Settings.wrong(wrong);
      }
      return interval;
    } catch (ConfigException notATime) {
      throw Settings.wrong(wrong);
    }
  }
}
