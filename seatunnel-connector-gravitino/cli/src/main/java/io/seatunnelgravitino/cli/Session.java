package io.seatunnelgravitino.cli;

import com.google.common.base.Strings;
import io.seatunnelgravitino.cli.output.Output;
import io.seatunnelgravitino.cli.output.Result;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.provider.Metalake;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command takes, and the connection that they stand for. */
final class Session implements AutoCloseable {
  @Option(
      names = "--uri",
      paramLabel = "URI",
      scope = ScopeType.INHERIT,
      defaultValue = "${env:GRAVITINO_URI}",
      description = "The Gravitino server; else GRAVITINO_URI.")
  private @Nullable String uri;

  @Option(
      names = "--metalake",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      defaultValue = "${env:GRAVITINO_METALAKE}",
      description = "The metalake; else GRAVITINO_METALAKE.")
  private @Nullable String metalake;

  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON, for programs.")
  private boolean json;

  @Option(
      names = "--stacktrace",
      scope = ScopeType.INHERIT,
      description = "Print the stack trace of a failure.")
  private boolean stacktrace;

  private final Output output;
  private final Map<Settings, Metalake> metalakes = new HashMap<>();

  Session(Output output) {
    this.output = output;
  }

  Output output() {
    return output;
  }

  boolean wantsJson() {
    return json;
  }

  /** A block of options, with this server and metalake where it names none of its own. */
  Settings withServer(Map<String, ?> block) {
    Map<String, Object> server = new HashMap<>();
    server.put(GravitinoOptions.URI.key(), Strings.emptyToNull(uri));
    server.put(GravitinoOptions.METALAKE.key(), Strings.emptyToNull(metalake));
    Settings settings = new Settings(server).with(block);
    if (!settings.has(GravitinoOptions.URI)) {
      throw ConnectorException.badOption("no server is named. Pass --uri or set GRAVITINO_URI.");
    }
    if (!settings.has(GravitinoOptions.METALAKE)) {
      throw ConnectorException.badOption(
          "no metalake is named. Pass --metalake or set GRAVITINO_METALAKE.");
    }
    return settings;
  }

  Metalake metalake() {
    return metalake(withServer(Map.of()));
  }

  /** A job may name other servers than the command line does. */
  Metalake metalake(Settings block) {
    return metalakes.computeIfAbsent(block.ofServer(), key -> new Metalake(key.server()));
  }

  /** Prints a result in the form that was asked for. */
  void print(Result result) {
    if (json) {
      output.json(result);
    } else {
      output.lines(result.lines());
    }
  }

  void fail(@Nullable String code, String message, Throwable cause) {
    output.error(message);
    if (json) {
      output.json(Map.of("error", Json.object().put("code", code).put("message", message)));
    }
    if (stacktrace) {
      cause.printStackTrace(output.err());
    }
  }

  @Override
  public void close() {
    output.close();
    metalakes.values().forEach(Metalake::close);
  }
}
