package io.seatunnelgravitino.transport;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.FilesetInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.CatalogProperties;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.SecretValues;
import io.seatunnelgravitino.runtime.delegate.StockOptions;
import io.seatunnelgravitino.transport.file.ColumnarCodec;
import io.seatunnelgravitino.transport.file.Location;
import io.seatunnelgravitino.transport.format.Codec;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.FormatOptions;
import io.seatunnelgravitino.transport.format.TextCodec;
import io.seatunnelgravitino.transport.kafka.AvroCodec;
import io.seatunnelgravitino.transport.kafka.KafkaClients;
import io.seatunnelgravitino.transport.kafka.Topics;
import java.io.File;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a block says about where its rows are, with the brokers or the location from Gravitino. */
final class Transport {
  private static final String LOCAL_FILES = "LocalFile";
  private static final String HADOOP_SETTINGS = "hadoop_conf";

  /** The catalog's login is an administrator's, and Gravitino cannot say who may write a topic. */
  private static final Pattern KAFKA_LOGIN = Pattern.compile("sasl\\.jaas\\.config|ssl\\.key.*");

  private static final Pattern KAFKA_SECURITY = Pattern.compile("(security|sasl|ssl)\\..*");

  final FlatOptions options;
  final FormatOptions formatOptions;

  private final GravitinoClient client;
  private final TransportOptions given;
  private final @Nullable String connector;
  private final @Nullable FilesetInfo fileset;

  Transport(GravitinoClient client, TransportOptions given) {
    this.client = client;
    this.given = given;
    this.options = new FlatOptions(given.block);
    this.formatOptions = new FormatOptions(options.asMap());
    this.connector = given.connector;
    this.fileset = given.fileset == null ? null : client.loadFileset(given.fileset);
  }

  boolean isKafka() {
    return given.topic != null || KafkaClients.CONNECTOR.equalsIgnoreCase(connector);
  }

  boolean isFiles() {
    return fileset != null || (connector != null && connector.matches("(?i)(?!clickhouse).*file"));
  }

  /** As it was typed: a stock connector may know formats that we do not. */
  Optional<String> formatName() {
    return Stream.of(
            Optional.ofNullable(given.format),
            isFiles() || isKafka() ? options.text(stockFormatKey()) : Optional.<String>empty(),
            Optional.ofNullable(fileset).map(files -> files.properties().get("format")),
            isKafka() ? Optional.of("json") : Optional.<String>empty())
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst();
  }

  private String stockFormatKey() {
    return isFiles() ? "file_format_type" : "format";
  }

  /** Empty where the stock connector that the job names is to deal with the format. */
  Optional<Format> format() {
    Optional<String> name = formatName();
    Optional<Format> format = name.flatMap(Format::named).filter(this::fits);
    if (!format.isPresent()
        && (connector == null || isKafka() || (isFiles() && !name.isPresent()))) {
      throw ConnectorException.badOption(
          name.map(text -> "format = " + text + " is not possible here").orElse("format is missing")
              + ". Choose one of "
              + Arrays.stream(Format.values()).filter(this::fits).collect(Collectors.toList())
              + ".");
    }
    return format;
  }

  private boolean fits(Format format) {
    return format.isText() || (isKafka() ? format.fitsMessages() : isFiles() && format.fitsFiles());
  }

  /** The one place that knows which codec each format has. */
  Codec codec(Format format, TableId table) {
    switch (format) {
      case AVRO:
        return new AvroCodec();
      case PARQUET:
      case ORC:
        return new ColumnarCodec(location(table), format);
      default:
        return new TextCodec(format, formatOptions);
    }
  }

  /** Refuses an option that nothing would heed, where no stock connector is there to get it. */
  void checkOptions(List<String> own) {
    if (connector == null || isKafka() || connector.equalsIgnoreCase(LOCAL_FILES)) {
      List<String> known = Lists.newArrayList(Iterables.concat(own, FormatOptions.OPTIONS));
      known.add(stockFormatKey());
      known.addAll(isFiles() ? ImmutableList.of("path", HADOOP_SETTINGS) : ImmutableList.of());
      options.only(known, "");
    }
  }

  Topics topics(Access access) {
    TableId id = given.topic;
    if (id == null) {
      options.required("bootstrap.servers", "connector = Kafka");
      List<String> names =
          Arrays.asList(options.required("topic", "connector = Kafka").split("\\s*,\\s*"));
      return new Topics(names, HashMap::new, options);
    }
    if (options.keys().contains("topic")) {
      throw ConnectorException.badOption(
          "topic and options.topic both name the topic. Keep the first.");
    }

    CatalogInfo catalog = client.requireTopic(id);
    String brokers = catalog.requiredProperty("bootstrap.servers");
    StockOptions security = bypassed(catalog, KAFKA_SECURITY);
    return new Topics(
        ImmutableList.of(id.name()),
        () -> {
          Map<String, Object> derived = security.get();
          derived
              .keySet()
              .removeIf(key -> access == Access.WRITE && KAFKA_LOGIN.matcher(key).matches());
          derived.put("bootstrap.servers", brokers);
          return derived;
        },
        options);
  }

  /** The settings that a catalog hands to its own client. They may be secret, so each node asks. */
  private StockOptions bypassed(CatalogInfo catalog, Pattern wanted) {
    if (bypassed(catalog.properties(), wanted).isEmpty()) {
      return HashMap::new;
    }
    ServerConfig server = client.server();
    String name = catalog.name();
    return () -> {
      try (GravitinoClient onNode = new GravitinoClient(server)) {
        return bypassed(onNode.propertiesWithSecrets(onNode.loadCatalog(name)), wanted);
      }
    };
  }

  private static Map<String, Object> bypassed(Map<String, String> properties, Pattern wanted) {
    return new HashMap<>(
        Maps.filterKeys(
            CatalogProperties.bypassed(properties), key -> wanted.matcher(key).matches()));
  }

  /** With a fileset, {@code options.path} is a folder or file within it. */
  Location location(TableId table) {
    Optional<String> path =
        options.text("path").map(text -> text.replace("${table_name}", table.name()));
    FlatOptions ofJob = options.under(HADOOP_SETTINGS);
    if (fileset != null) {
      if (path.isPresent() && Arrays.asList(path.get().split("/")).contains("..")) {
        throw ConnectorException.badOption("options.path must stay within the fileset.");
      }
      StockOptions ofCatalog =
          bypassed(client.loadCatalog(fileset.id().catalog()), Pattern.compile(".+"));
      return Location.of(
          fileset.location() + path.map(within -> "/" + within).orElse(""),
          () -> {
            Map<String, Object> all = ofCatalog.get();
            all.putAll(ofJob.asMap());
            return all;
          });
    }
    String typed = path.orElseGet(() -> options.required("path", "connector = " + connector));
    if (LOCAL_FILES.equalsIgnoreCase(connector)) {
      String uri = typed.startsWith("file:") ? typed : "file:" + new File(typed).getAbsolutePath();
      return Location.of(uri, () -> new HashMap<>(ofJob.asMap()));
    }
    return Location.ofConnector(connector(), typed, stockOptions(Collections.emptyMap()));
  }

  String connector() {
    return requireNonNull(connector);
  }

  /** The job's options as they were typed, on top of these. */
  StockOptions stockOptions(Map<String, Object> derived) {
    LinkedHashMap<String, Object> all = new LinkedHashMap<>(derived);
    all.putAll(given.block);
    return () -> SecretValues.readIn(all);
  }

  /** The job's {@code format}, under the key by which the stock connector knows it. */
  Map<String, Object> stockFormat() {
    Map<String, Object> derived = new HashMap<>();
    Optional.ofNullable(given.format).ifPresent(name -> derived.put(stockFormatKey(), name));
    return derived;
  }
}
