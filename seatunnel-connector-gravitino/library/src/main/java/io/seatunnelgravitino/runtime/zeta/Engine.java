package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.seatunnel.api.source.SeaTunnelSource;

/** Which engine this is, and the ways of running a job under which our promises would not hold. */
public final class Engine {
  /** The releases of Zeta on which the end-to-end tests run direct copies and live columns. */
  private static final Set<String> TESTED = ImmutableSet.of("2.3.8", "2.3.13");

  private static final Pattern OTHER_ENGINE =
      Pattern.compile(
          "org\\.apache\\.seatunnel\\.(?:core\\.starter|translation)\\.(flink|spark)\\..*");

  private static final String VERSION = readVersion();

  private Engine() {}

  private static String readVersion() {
    Properties build = new Properties();
    try (InputStream in = SeaTunnelSource.class.getResourceAsStream("/zeta.version.properties")) {
      if (in != null) {
        build.load(in);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return build.getProperty("project.version", "unknown");
  }

  static String version() {
    return VERSION;
  }

  static boolean isTested() {
    return TESTED.contains(VERSION);
  }

  /**
   * For the factories. Spark runs an enumerator for each partition, so every row would be read once
   * for each; Flink does not bring restored splits back to the enumerator, which would find them
   * anew.
   */
  public static void requireZeta() {
    for (StackTraceElement caller : new Throwable().getStackTrace()) {
      Matcher other = OTHER_ENGINE.matcher(caller.getClassName());
      if (other.matches()) {
        throw new ConnectorException(
            ErrorCode.UNSUPPORTED,
            "the Gravitino source and sink run on SeaTunnel's own engine, Zeta, and on "
                + StringUtils.capitalize(other.group(1))
                + " they would repeat rows. Start the job with seatunnel.sh, or give a stock connector the"
                + " schema block that `seatunnel-gravitino export --format seatunnel` prints.");
      }
    }
  }

  /**
   * For a save-mode handler. On the client, the engine prepares each table before it has built the
   * next one's sink, so nothing could check the job as a whole before it changes a table.
   */
  public static void requireSaveModesOnMaster() {
    if (Arrays.stream(new Throwable().getStackTrace())
        .anyMatch(caller -> caller.getClassName().endsWith("JobConfigParser"))) {
      throw ConnectorException.badOption(
          "with savemode.execute.location = CLIENT, tables would be changed before the whole job is"
              + " checked. Remove that line from env.");
    }
  }
}
