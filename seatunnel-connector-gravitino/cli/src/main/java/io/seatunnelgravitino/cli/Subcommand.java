package io.seatunnelgravitino.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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
