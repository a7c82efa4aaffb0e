package io.seatunnelgravitino.install;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;

/** The jar's command line. It runs with no SeaTunnel on the class path, so it uses only the JDK. */
public final class Installer {
  private static final String USAGE =
      "Usage: java -jar connector-gravitino-<version>.jar install SEATUNNEL_HOME";

  private Installer() {}

  public static void main(String[] args) throws URISyntaxException {
    Path jar =
        Paths.get(Installer.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String version = Installer.class.getPackage().getImplementationVersion();
    System.exit(run(Arrays.asList(args), jar, String.valueOf(version), System.out, System.err));
  }

  /** Returns the exit code: 0 done, 1 failed, 2 wrong use. */
  static int run(List<String> args, Path jar, String version, PrintStream out, PrintStream err) {
    if (args.contains("--help") || args.contains("-h")) {
      out.println(USAGE);
      return 0;
    }
    if (args.size() != 2 || !args.get(0).equals("install") || args.get(1).isEmpty()) {
      if (!args.isEmpty() && args.get(0).equals("install")) {
        err.println(
            args.size() > 2
                ? "Name one folder, in quotes if its path has spaces."
                : "Name the SeaTunnel folder. Is SEATUNNEL_HOME set?");
      }
      err.println(USAGE);
      return 2;
    }
    try {
      SeaTunnelHome home = new SeaTunnelHome(Paths.get(args.get(1)));
      List<String> changes = home.install(jar, version);
      changes.forEach(out::println);
      out.println(
          changes.isEmpty()
              ? "Already installed: nothing changed."
              : "Installed. Repeat this on every node, and restart an engine that ran an older copy.");
      home.missingJars().forEach(out::println);
      return 0;
    } catch (WrongHomeException | InvalidPathException e) {
      err.println(e.getMessage());
      return 2;
    } catch (IOException | UncheckedIOException e) {
      err.println("Cannot install into " + args.get(1) + ": " + e);
      return 1;
    }
  }
}
