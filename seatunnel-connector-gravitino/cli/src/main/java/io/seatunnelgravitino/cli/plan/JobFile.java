package io.seatunnelgravitino.cli.plan;

import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.seatunnel.Hocon;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.seatunnel.shade.com.typesafe.config.Config;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigFactory;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigRenderOptions;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigResolveOptions;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigValue;
import org.jspecify.annotations.Nullable;

/** The blocks of a job file, with its variables filled in as the engine fills them. */
public record JobFile(
    boolean streaming, List<Block> sources, List<Block> transforms, List<Block> sinks) {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^:{}]+)(?::([^}]*))?}");
  private static final Set<String> SINK_PLACEHOLDERS =
      Set.of("table_name", "schema_name", "database_name");
  private static final List<String> INPUT_KEYS = List.of("plugin_input", "source_table_name");
  private static final List<String> OUTPUT_KEYS = List.of("plugin_output", "result_table_name");

  /**
   * One plugin's block.
   *
   * @param options for a stock plugin only its wiring and schema, so that a password that is left
   *     unset does not stop the plan
   * @param label the plugin, numbered if its section has several blocks
   */
  record Block(String plugin, Map<String, Object> options, String label) {
    boolean isOurs() {
      return plugin.equalsIgnoreCase(GravitinoOptions.IDENTIFIER);
    }

    List<String> inputs() {
      return texts(INPUT_KEYS);
    }

    /** The empty string if it names none. */
    String output() {
      return texts(OUTPUT_KEYS).stream().findFirst().orElse("");
    }

    private List<String> texts(List<String> keys) {
      return keys.stream()
          .map(options::get)
          .filter(Objects::nonNull)
          .limit(1)
          .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
          .map(String::valueOf)
          .toList();
    }

    @Override
    public String toString() {
      return label;
    }
  }

  public static JobFile read(Path path, Map<String, String> variables) throws IOException {
    Config parsed = Hocon.parseJob(path);
    JobFile job =
        Hocon.located(
            path,
            () -> {
              ConfigResolveOptions lenient =
                  ConfigResolveOptions.defaults().setAllowUnresolved(true);
              Config config =
                  parsed.resolve(lenient).resolveWith(ConfigFactory.parseMap(variables), lenient);
              return new JobFile(
                  config.hasPath("env")
                      && "STREAMING".equalsIgnoreCase(modeOf(config.getConfig("env"))),
                  blocks(config, "source", variables),
                  blocks(config, "transform", variables),
                  blocks(config, "sink", variables));
            });
    if (job.sources().isEmpty() || job.sinks().isEmpty()) {
      throw new BadInput(path, "a job needs a source and a sink");
    }
    return job;
  }

  /**
   * The engine's parser keeps a dotted key whole. A mode that is an unset variable counts as none.
   */
  private static String modeOf(Config env) {
    ConfigValue mode = env.root().get("job.mode");
    return mode == null ? "" : mode.render(ConfigRenderOptions.concise()).replace("\"", "");
  }

  /** Whether the engine chains the blocks whatever their inputs and outputs are called. */
  boolean isOneChain() {
    return sources.size() == 1 && transforms.size() <= 1 && sinks.size() == 1;
  }

  private static List<Block> blocks(Config job, String section, Map<String, String> variables) {
    List<Block> blocks = new ArrayList<>();
    List<? extends Config> configs = job.hasPath(section) ? job.getConfigList(section) : List.of();
    for (Config block : configs) {
      String plugin = block.getString("plugin_name");
      boolean ours = plugin.equalsIgnoreCase(GravitinoOptions.IDENTIFIER);
      Map<String, Object> options = new LinkedHashMap<>();
      for (Map.Entry<String, ConfigValue> option : block.root().entrySet()) {
        String key = option.getKey();
        if (ours || key.equals("schema") || INPUT_KEYS.contains(key) || OUTPUT_KEYS.contains(key)) {
          options.put(key, filled(option.getValue().unwrapped(), variables));
        }
      }
      String number = configs.size() == 1 ? "" : " #" + (blocks.size() + 1);
      blocks.add(new Block(plugin, options, plugin + number));
    }
    return blocks;
  }

  /** HOCON leaves variables within quotes alone; the engine fills them afterwards. */
  private static @Nullable Object filled(@Nullable Object value, Map<String, String> variables) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach((key, item) -> copy.put(key, filled(item, variables)));
      return copy;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(item -> filled(item, variables)).toList();
    }
    return value instanceof String text
        ? VARIABLE
            .matcher(text)
            .replaceAll(use -> Matcher.quoteReplacement(valueOf(use, variables)))
        : value;
  }

  private static String valueOf(java.util.regex.MatchResult use, Map<String, String> variables) {
    if (SINK_PLACEHOLDERS.contains(use.group(1))) {
      return use.group();
    }
    return variables.getOrDefault(
        use.group(1), use.group(2) == null ? use.group() : use.group(2).trim());
  }
}
