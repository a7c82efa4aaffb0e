package io.seatunnelgravitino.error;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;

/** Gathers what is wrong with a job, and what it leaves behind, so that each is said once. */
public final class Report {
  private static final Set<ErrorCode> STOPS_EVERY_TABLE =
      EnumSet.of(ErrorCode.UNREACHABLE, ErrorCode.NOT_AUTHENTICATED, ErrorCode.NOT_INSTALLED);

  private final Set<String> problems = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<ErrorCode> failureCodes = EnumSet.noneOf(ErrorCode.class);
  private int failures;

  /** Something that stops the job. */
  public void problem(Object table, String text) {
    problems.add(table + ": " + text);
  }

  public void problem(Object table, String column, String text) {
    problem(table + ", column " + column, text);
  }

  /** Something that is not carried over, though no row suffers. */
  public void note(Object table, String text) {
    notes.add(table + ": " + text);
  }

  public void note(Object table, String column, String text) {
    note(table + ", column " + column, text);
  }

  /** Runs one table's step and keeps its failure, so that the other tables still get their turn. */
  public void attempt(Runnable step) {
    try {
      step.run();
    } catch (ConnectorException e) {
      if (STOPS_EVERY_TABLE.contains(e.code())) {
        throw e;
      }
      if (problems.add(e.detail())) {
        failureCodes.add(e.code());
        failures++;
      }
    }
  }

  public void addProblems(Report other) {
    problems.addAll(other.problems);
  }

  public List<String> problems() {
    return new ArrayList<>(problems);
  }

  public List<String> notes() {
    return new ArrayList<>(notes);
  }

  /** Throws all problems as one error: under their own code if they share one, else this one. */
  public void throwIfProblems(ErrorCode code) {
    if (problems.isEmpty()) {
      return;
    }
    boolean alike = failures == problems.size() && failureCodes.size() == 1;
    throw new ConnectorException(
        alike ? failureCodes.iterator().next() : code,
        problems.size() == 1
            ? problems.iterator().next()
            : problems.size() + " problems" + bullets(problems));
  }

  public void logNotes(Logger log) {
    if (!notes.isEmpty()) {
      log.warn("Not carried over:{}", bullets(notes));
    }
  }

  private static String bullets(Collection<String> lines) {
    return "\n  - " + String.join("\n  - ", lines);
  }
}
