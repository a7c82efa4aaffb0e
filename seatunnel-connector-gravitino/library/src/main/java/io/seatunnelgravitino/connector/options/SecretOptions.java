package io.seatunnelgravitino.connector.options;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.gravitino.auth.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.seatunnel.api.configuration.Option;

/** The three ways to give one secret: typed, in a variable, or in a file. */
final class SecretOptions {
  private final Option<String> typed;
  private final Option<String> variable;
  private final Option<String> file;

  SecretOptions(String name, String what) {
    typed = OptionKinds.text(name, "The " + what);
    variable = OptionKinds.text(name + "_env", "The environment variable that holds the " + what);
    file = OptionKinds.text(name + "_file", "The file that holds the " + what);
  }

  String name() {
    return typed.key();
  }

  List<Option<?>> all() {
    return ImmutableList.of(typed, variable, file);
  }

  Optional<Secret> in(Settings settings) {
    List<Secret> given = new ArrayList<>();
    settings.text(typed).map(Secret::typed).ifPresent(given::add);
    settings.text(variable).map(Secret::inEnvironment).ifPresent(given::add);
    settings.text(file).map(Secret::inFile).ifPresent(given::add);
    if (given.size() > 1) {
      throw ConnectorException.badOption("give only one of " + choices() + ".");
    }
    return given.stream().findFirst();
  }

  ConnectorException missing() {
    return ConnectorException.badOption(
        name()
            + " is missing. Give one of "
            + choices()
            + ", or set GRAVITINO_"
            + name().toUpperCase(Locale.ROOT)
            + " (which counts only for the server in GRAVITINO_URI, if that is set).");
  }

  private String choices() {
    return typed.key() + ", " + variable.key() + " and " + file.key();
  }
}
