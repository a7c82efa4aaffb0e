package io.seatunnelgravitino.connector.options;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.plan.SchemaEvolution;
import io.seatunnelgravitino.plan.SinkPolicy;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.transport.TransportOptions;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;
import org.apache.seatunnel.api.configuration.Option;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.sink.SchemaSaveMode;
import org.jspecify.annotations.Nullable;

/** One block of a job file, read with errors that name the option. */
public final class Settings implements Serializable {
  private static final long serialVersionUID = 1L;

  private final LinkedHashMap<String, Object> values;
  private transient volatile @Nullable ServerConfig server;

  public Settings(Map<String, ?> values) {
    this.values = new LinkedHashMap<>(values);
    this.values.values().removeIf(Objects::isNull);
  }

  public static Settings of(ReadonlyConfig config) {
    return new Settings(config.getSourceMap());
  }

  /** Refuses every key that is neither one of these nor the engine's own. */
  public Settings only(List<Option<?>> known, String block) {
    EngineKeys.refuseDroppingTables(values);
    List<String> keys = Lists.transform(known, Option::key);
    Report report = new Report();
    for (String key : values.keySet()) {
      if (!keys.contains(key) && !EngineKeys.contains(key)) {
        String near = Suggestions.didYouMean(key, keys);
        String help = near.isEmpty() ? " Its options are " + String.join(", ", keys) + "." : near;
        report.problem(block, "there is no option " + key + "." + help);
      }
    }
    report.throwIfProblems(ErrorCode.BAD_OPTION);
    return this;
  }

  public boolean has(Option<?> option) {
    return values.containsKey(option.key());
  }

  boolean hasBlock(Option<?> option) {
    return values.get(option.key()) instanceof Map;
  }

  public Optional<String> text(Option<String> option) {
    return Optional.ofNullable(values.get(option.key())).map(value -> scalar(option, value));
  }

  private static String scalar(Option<?> option, @Nullable Object value) {
    if (value == null || value instanceof Map || value instanceof Collection) {
      throw ConnectorException.badOption(
          option.key() + " has a list, a block or null where a single value belongs.");
    }
    return value.toString();
  }

  public String required(Option<String> option) {
    return text(option)
        .orElseThrow(
            () ->
                ConnectorException.badOption(
                    option.key() + " is missing. " + option.getDescription() + "."));
  }

  /** A single value counts as a list of one. */
  public List<String> texts(Option<List<String>> option) {
    Object value = values.getOrDefault(option.key(), Collections.emptyList());
    Collection<?> items =
        value instanceof Collection ? (Collection<?>) value : Collections.singleton(value);
    return items.stream().map(item -> scalar(option, item)).collect(Collectors.toList());
  }

  /** A block with its values as they were typed, nested ones included. */
  public Map<String, Object> block(Option<?> option) {
    return asBlock(option.key(), values.getOrDefault(option.key(), Collections.emptyMap()));
  }

  static Map<String, Object> asBlock(String name, Object value) {
    if (!(value instanceof Map)) {
      throw ConnectorException.badOption(name + " must be a block: " + name + " { name = value }.");
    }
    Map<String, Object> block = new LinkedHashMap<>();
    ((Map<?, ?>) value).forEach((key, item) -> block.put(key.toString(), item));
    return block;
  }

  public Map<String, String> map(Option<Map<String, String>> option) {
    Map<String, String> map = new LinkedHashMap<>();
    block(option).forEach((key, value) -> map.put(key, scalar(option, value)));
    return map;
  }

  public <E extends Enum<E>> E choice(Option<E> option) {
    Object typed = values.get(option.key());
    if (typed == null) {
      return option.defaultValue();
    }
    E[] choices = option.defaultValue().getDeclaringClass().getEnumConstants();
    return Arrays.stream(choices)
        .filter(choice -> choice.name().equalsIgnoreCase(typed.toString()))
        .findFirst()
        .orElseThrow(
            () ->
                ConnectorException.badOption(
                    option.key()
                        + " = "
                        + typed
                        + " is none of "
                        + Arrays.toString(choices)
                        + "."));
  }

  /** Whether an option with two values has the second. */
  public boolean isSecond(Option<String> option, String usual, String other) {
    String typed = text(option).orElse(usual);
    if (!typed.equalsIgnoreCase(usual) && !typed.equalsIgnoreCase(other)) {
      throw ConnectorException.badOption(
          option.key() + " = " + typed + " is neither " + usual + " nor " + other + ".");
    }
    return typed.equalsIgnoreCase(other);
  }

  public FlatOptions options() {
    return new FlatOptions(block(GravitinoOptions.OPTIONS));
  }

  /** For a block that {@link #namesTransport}. */
  public TransportOptions transport() {
    return new TransportOptions(
        text(GravitinoOptions.TOPIC).map(TableId::parse).orElse(null),
        text(GravitinoOptions.FILESET).map(TableId::parse).orElse(null),
        text(GravitinoOptions.CONNECTOR).orElse(null),
        text(GravitinoOptions.FORMAT).orElse(null),
        block(GravitinoOptions.OPTIONS));
  }

  /** What a sink block permits and asks for. */
  public SinkPolicy sinkPolicy() {
    boolean handsOff =
        choice(GravitinoOptions.SCHEMA_SAVE_MODE) == SchemaSaveMode.IGNORE
            && !has(GravitinoOptions.SCHEMA_EVOLUTION);
    return new SinkPolicy(
        choice(GravitinoOptions.NAMES),
        handsOff ? SchemaEvolution.FAIL : choice(GravitinoOptions.SCHEMA_EVOLUTION),
        choice(GravitinoOptions.TYPE_MAPPING),
        has(GravitinoOptions.PRIMARY_KEYS) ? texts(GravitinoOptions.PRIMARY_KEYS) : null,
        has(GravitinoOptions.PARTITION_BY) ? texts(GravitinoOptions.PARTITION_BY) : null,
        map(GravitinoOptions.TABLE_PROPERTIES),
        columnTypes());
  }

  public ServerConfig server() {
    server = server != null ? server : ServerOptions.read(this, System.getenv());
    return server;
  }

  /** Only the options that {@link #server} reads: blocks that agree in them can share a client. */
  public Settings ofServer() {
    Map<String, Object> own = new LinkedHashMap<>(values);
    own.keySet().retainAll(Lists.transform(ServerOptions.ALL, Option::key));
    return new Settings(own);
  }

  /** Whether the rows are somewhere other than in the table itself. */
  public boolean namesTransport() {
    return has(GravitinoOptions.CONNECTOR)
        || has(GravitinoOptions.TOPIC)
        || has(GravitinoOptions.FILESET);
  }

  /** Refuses options that would have no effect. */
  public void refuse(String because, Option<?>... options) {
    for (Option<?> option : options) {
      if (has(option)) {
        throw ConnectorException.badOption(
            option.key() + " has no meaning here, because " + because + ".");
      }
    }
  }

  /** The types of {@code column_types}. */
  public Map<String, Type> columnTypes() {
    Map<String, Type> types = new LinkedHashMap<>();
    for (Map.Entry<String, String> entry : map(GravitinoOptions.COLUMN_TYPES).entrySet()) {
      try {
        types.put(entry.getKey(), TypeNames.parse(entry.getValue()));
      } catch (Refusal refusal) {
        throw ConnectorException.badOption(
            "column_types, column " + entry.getKey() + ": " + refusal.reason());
      }
    }
    return types;
  }

  /** These settings with others on top. Blocks are merged, key by key. */
  public Settings with(Map<String, ?> others) {
    Map<String, Object> merged = new LinkedHashMap<>(values);
    others.forEach(
        (key, value) -> {
          Object before = merged.put(key, value);
          if (before instanceof Map && value instanceof Map) {
            Map<String, Object> both = asBlock(key, before);
            both.putAll(asBlock(key, value));
            merged.put(key, both);
          }
        });
    return new Settings(merged);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings && values.equals(((Settings) other).values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  /** Only the keys: a value may be secret. */
  @Override
  public String toString() {
    return values.keySet().toString();
  }
}
