package io.seatunnelgravitino.connector.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.seatunnelgravitino.gravitino.auth.Secret;
import java.util.Map;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerOptionsTest {
  private static final Map<String, String> ENVIRONMENT =
      Map.of(
          "GRAVITINO_URI", "http://home:8090/api/",
          "GRAVITINO_AUTH_TYPE", "BASIC",
          "GRAVITINO_USERNAME", "bob",
          "GRAVITINO_PASSWORD", "PLANTED");

  private static Settings job(String options) {
    return new Settings(Map.of("uri", "http://home:8090", "metalake", "lake"))
        .with(Splitter.on(' ').withKeyValueSeparator('=').split(options));
  }

  private static String serialized(String options) {
    return new String(
        SerializationUtils.serialize(ServerOptions.read(job(options), ENVIRONMENT)), UTF_8);
  }

  @Test
  void aSecretFromTheEnvironmentTravelsByName() {
    assertThat(serialized("max_retries=1"))
        .contains("bob", "GRAVITINO_PASSWORD")
        .doesNotContain("PLANTED");
  }

  @Test
  void theEnvironmentsCredentialsGoOnlyToItsServer() {
    assertThat(serialized("uri=http://other:8090")).doesNotContain("bob", "GRAVITINO_PASSWORD");
  }

  @Test
  void aTypedSecretIsInNoText() {
    Settings settings = job("auth_type=basic username=bob password=PLANTED");
    assertThat(settings + " " + settings.server() + " " + Secret.typed("PLANTED"))
        .doesNotContain("PLANTED");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          auth_type=oauth                                            | none of [SIMPLE, BASIC, OAUTH2, KERBEROS]
          username=a password=PLANTED                                | password has no meaning with auth_type = simple
          auth_type=basic password=PLANTED                           | username is missing
          auth_type=basic username=a                                 | password_env and password_file
          auth_type=basic username=a password=PLANTED password_env=X | only one of
          auth_type=basic username=a:b password=PLANTED              | colon
          auth_type=oauth2                                           | token is missing
          auth_type=oauth2 token=PLANTED oauth2_scope=x              | oauth2_scope has no meaning
          auth_type=kerberos                                         | kerberos_principal is missing
          uri=http://bob:PLANTED@home                                | uri must look like
          uri=home:8090                                              | uri must look like
          uri=http://home:80900                                      | uri must look like
          request_timeout=30s                                        | Seconds to wait
          max_retries=-1                                             | from 0 to 100
          """)
  void aMistakeIsNamed(String options, String message) {
    assertThatThrownBy(() -> ServerOptions.read(job(options), Map.of()))
        .hasMessageContaining(message)
        .hasMessageNotContaining("PLANTED");
  }
}
