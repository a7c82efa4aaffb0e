package io.seatunnelgravitino.install;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Finds jars, and looks into them. */
final class Jars {
  private Jars() {}

  /** The jars down to a depth, in a list that may be changed. A missing folder has none. */
  static List<Path> under(Path folder, int depth) throws IOException {
    if (!Files.isDirectory(folder)) {
      return new ArrayList<>();
    }
    try (Stream<Path> files = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.toString().endsWith(".jar") && Files.isRegularFile(file))
          .sorted()
          .collect(Collectors.toCollection(ArrayList::new));
    }
  }

  /** The jars of a folder that the engine takes for an artifact: it goes by how a name starts. */
  static List<Path> named(Path folder, String prefix) throws IOException {
    List<Path> jars = under(folder, 1);
    jars.removeIf(
        jar -> !String.valueOf(jar.getFileName()).toLowerCase(Locale.ROOT).startsWith(prefix));
    return jars;
  }

  static List<Path> holding(List<Path> jars, String entry) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path jar : jars) {
      if (holds(jar, entry)) {
        found.add(jar);
      }
    }
    return found;
  }

  static boolean holds(Path jar, String entry) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.getEntry(entry) != null;
    } catch (ZipException notAJar) {
      return false;
    }
  }
}
