package io.seatunnelgravitino.cli;

import java.util.concurrent.Callable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import static java.util.Objects.requireNonNull;
import picocli.CommandLine.ParentCommand;

/** A command that runs within the session of the whole command line. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private @Nullable Main main;

  /** Returns the exit code. */
  abstract int run(Session session) throws IOException;

  @Override
  public final Integer call() throws IOException {
    return run(requireNonNull(main).session);
  }
}
