package io.seatunnelgravitino.connector.options;

import static org.apache.seatunnel.api.configuration.Options.key;

import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.configuration.Option;

/** Short ways to declare an option. */
final class OptionKinds {
  private OptionKinds() {}

  static Option<String> text(String name, String description) {
    return key(name).stringType().noDefaultValue().withDescription(description);
  }

  static Option<List<String>> texts(String name, String description) {
    return key(name).listType().noDefaultValue().withDescription(description);
  }

  static Option<Map<String, String>> map(String name, String description) {
    return key(name).mapType().noDefaultValue().withDescription(description);
  }

  static <E extends Enum<E>> Option<E> choice(String name, E usual, String description) {
    return key(name)
        .enumType(usual.getDeclaringClass())
        .defaultValue(usual)
        .withDescription(description);
  }
}
