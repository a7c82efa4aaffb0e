package io.seatunnelgravitino.connector.options;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.gravitino.auth.Login;
import io.seatunnelgravitino.gravitino.auth.Secret;
import io.seatunnelgravitino.gravitino.auth.TrustStore;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.seatunnel.api.configuration.Option;
import org.jspecify.annotations.Nullable;

/**
 * The options that say how to reach Gravitino. Each falls back to a variable, {@code GRAVITINO_}
 * and its name in capitals. Secrets are typed only under the keys that SeaTunnel masks in its log.
 */
public final class ServerOptions {
  /** Gravitino's authenticators. */
  enum AuthType {
    SIMPLE,
    BASIC,
    OAUTH2,
    KERBEROS
  }

  static final Option<String> URI =
      OptionKinds.text("uri", "The Gravitino server; else GRAVITINO_URI");
  static final Option<String> METALAKE =
      OptionKinds.text("metalake", "The metalake; else GRAVITINO_METALAKE");
  private static final Option<AuthType> AUTH_TYPE =
      OptionKinds.choice("auth_type", AuthType.SIMPLE, "How to log in to Gravitino");
  private static final Option<String> USERNAME =
      OptionKinds.text("username", "The user, or the OAuth2 client's id");
  private static final SecretOptions PASSWORD =
      new SecretOptions("password", "password or OAuth2 client secret");
  private static final SecretOptions TOKEN = new SecretOptions("token", "OAuth2 bearer token");
  private static final Option<String> OAUTH2_SERVER =
      OptionKinds.text("oauth2_server_uri", "The server that issues tokens");
  private static final Option<String> OAUTH2_PATH =
      OptionKinds.text("oauth2_token_path", "The path of its token endpoint");
  private static final Option<String> OAUTH2_SCOPE =
      OptionKinds.text("oauth2_scope", "The scope to ask for");
  private static final Option<String> PRINCIPAL =
      OptionKinds.text("kerberos_principal", "The principal, as name@REALM");
  private static final Option<String> KEYTAB =
      OptionKinds.text("kerberos_keytab_file_path", "Its keytab; else the ticket cache");
  private static final Option<String> TRUST_STORE =
      OptionKinds.text(
          "trust_store", "A file of certificates to trust, or a block with its path and password");
  private static final Option<String> STORE_PATH =
      OptionKinds.text("path", "The trust store's file");
  private static final Option<String> TIMEOUT =
      OptionKinds.text("request_timeout", "Seconds to wait for an answer");
  private static final Option<String> RETRIES =
      OptionKinds.text("max_retries", "How often a failed call is tried again");

  private static final List<Option<?>> CREDENTIALS =
      ImmutableList.<Option<?>>builder()
          .add(USERNAME, OAUTH2_SERVER, OAUTH2_PATH, OAUTH2_SCOPE, PRINCIPAL, KEYTAB)
          .addAll(PASSWORD.all())
          .addAll(TOKEN.all())
          .build();

  public static final List<Option<?>> ALL =
      ImmutableList.<Option<?>>builder()
          .add(URI, METALAKE, AUTH_TYPE)
          .addAll(CREDENTIALS)
          .add(TRUST_STORE, TIMEOUT, RETRIES)
          .build();

  private final Settings job;
  private final Map<String, String> environment;
  private final Set<Option<?>> used = new HashSet<>();

  private ServerOptions(Settings job, Map<String, String> environment) {
    this.job = job;
    this.environment = environment;
  }

  static ServerConfig read(Settings job, Map<String, String> environment) {
    String uri = new ServerOptions(job, environment).required(URI);
    Map<String, String> ours = new HashMap<>(environment);
    String usual = environment.getOrDefault(variable(URI), "");
    if (!usual.isEmpty() && !ServerConfig.root(usual).equalsIgnoreCase(ServerConfig.root(uri))) {
      // The credentials in the environment are for the server in the environment.
      ours.remove(variable(AUTH_TYPE));
      CREDENTIALS.forEach(option -> ours.remove(variable(option)));
    }
    return new ServerOptions(job, ours).server(uri);
  }

  private ServerConfig server(String uri) {
    AuthType type = source(AUTH_TYPE).choice(AUTH_TYPE);
    Login login = login(type);
    for (Option<?> option : CREDENTIALS) {
      if (job.has(option) && !used.contains(option)) {
        throw ConnectorException.badOption(
            option.key()
                + " has no meaning with auth_type = "
                + type.name().toLowerCase(Locale.ROOT)
                + " and the other options. basic takes username and password; oauth2 takes token, or"
                + " oauth2_server_uri, username and password; kerberos takes kerberos_principal.");
      }
    }
    return new ServerConfig(
        uri,
        required(METALAKE),
        login,
        trustStore(),
        number(TIMEOUT, ServerConfig.USUAL_TIMEOUT_SECONDS, 1, 3600),
        number(RETRIES, ServerConfig.USUAL_RETRIES, 0, 100));
  }

  private Login login(AuthType type) {
    switch (type) {
      case BASIC:
        return Login.basic(required(USERNAME), secret(PASSWORD));
      case OAUTH2:
        return TOKEN.in(job).isPresent() || !text(OAUTH2_SERVER).isPresent()
            ? Login.bearer(secret(TOKEN))
            : clientCredentials();
      case KERBEROS:
        return Login.kerberos(required(PRINCIPAL), text(KEYTAB).orElse(null));
      default:
        return text(USERNAME).map(Login::simple).orElseGet(Login::anonymous);
    }
  }

  private Login clientCredentials() {
    String server = required(OAUTH2_SERVER).trim();
    String tokenUri =
        text(OAUTH2_PATH)
            .map(path -> server.replaceFirst("/+$", "") + "/" + path.replaceFirst("^/+", ""))
            .orElse(server);
    return Login.clientCredentials(
        tokenUri, required(USERNAME), secret(PASSWORD), text(OAUTH2_SCOPE).orElse(null));
  }

  private Secret secret(SecretOptions options) {
    used.addAll(options.all());
    return options
        .in(job)
        .orElseGet(() -> ambient(options, "GRAVITINO_").orElseThrow(options::missing));
  }

  /** Only names the variable or file, so that the secret itself does not go into the job. */
  private Optional<Secret> ambient(SecretOptions options, String prefix) {
    String name = prefix + options.name().toUpperCase(Locale.ROOT);
    return fromEnvironment(name).isPresent()
        ? Optional.of(Secret.inEnvironment(name))
        : fromEnvironment(name + "_FILE").map(Secret::inFile);
  }

  private @Nullable TrustStore trustStore() {
    if (job.hasBlock(TRUST_STORE)) {
      List<Option<?>> known = Lists.newArrayList(STORE_PATH);
      known.addAll(PASSWORD.all());
      Settings block = new Settings(job.block(TRUST_STORE)).only(known, TRUST_STORE.key());
      return new TrustStore(block.required(STORE_PATH), PASSWORD.in(block).orElse(null));
    }
    Secret password = ambient(PASSWORD, variable(TRUST_STORE) + "_").orElse(null);
    return text(TRUST_STORE).map(path -> new TrustStore(path, password)).orElse(null);
  }

  private int number(Option<String> option, int usual, int least, int most) {
    String typed = text(option).orElse(String.valueOf(usual)).trim();
    int number = typed.matches("\\d{1,9}") ? Integer.parseInt(typed) : -1;
    if (number < least || number > most) {
      throw ConnectorException.badOption(
          option.key()
              + " = "
              + typed
              + " is no whole number from "
              + least
              + " to "
              + most
              + ". "
              + option.getDescription()
              + ".");
    }
    return number;
  }

  private String required(Option<String> option) {
    return text(option)
        .orElseThrow(
            () ->
                ConnectorException.badOption(
                    option.key()
                        + " is missing. Set it in the job, or set "
                        + variable(option)
                        + "."));
  }

  private Optional<String> text(Option<String> option) {
    used.add(option);
    return source(option).text(option).filter(value -> !value.isEmpty());
  }

  /** The job if it has the option, else the environment. */
  private Settings source(Option<?> option) {
    return job.has(option)
        ? job
        : new Settings(
            Collections.singletonMap(option.key(), fromEnvironment(variable(option)).orElse(null)));
  }

  private Optional<String> fromEnvironment(String name) {
    return Optional.ofNullable(Strings.emptyToNull(environment.get(name)));
  }

  private static String variable(Option<?> option) {
    return "GRAVITINO_" + option.key().toUpperCase(Locale.ROOT);
  }
}
