package io.seatunnelgravitino.e2e;

import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;

/** A job from config-examples/, with the places that it names swapped for a test's own. */
public record Example(String text) {
  public static final Path FOLDER = Build.PROJECT.resolve("config-examples");

  public static Example named(String file) {
    // The examples' paths are relative to the project, where the engine does not run.
    return new Example(read(file).replace("\"config-examples/", "\"" + FOLDER + "/"));
  }

  /** The text of a file below config-examples/. */
  public static String read(String file) {
    return Unchecked.get(() -> Files.readString(FOLDER.resolve(file)));
  }

  /** Swaps a {@code catalog.schema}. */
  public Example with(String place, Schema schema) {
    return with(place + ".", schema.id(""));
  }

  public Example with(String original, String replacement) {
    if (!text.contains(original)) {
      throw new AssertionError("The example does not name " + original);
    }
    return new Example(text.replace(original, replacement));
  }

  public JobResult run() {
    return Suite.run(text);
  }
}
