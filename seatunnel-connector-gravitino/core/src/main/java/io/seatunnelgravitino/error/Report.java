package io.seatunnelgravitino.error;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;

/**
 * Collects the problems that stop a job, and the notes on what it does not carry over, so that the
 * user gets them all in one message. A finding that is reported twice is kept once.
 */
public final class Report {
  private static final Set<ErrorCode> STOPS_EVERY_TABLE =
      EnumSet.of(ErrorCode.UNREACHABLE, ErrorCode.NOT_AUTHENTICATED, ErrorCode.NOT_INSTALLED);

  private final Map<String, Finding> problems = new LinkedHashMap<>();
  private final Map<String, Finding> notes = new LinkedHashMap<>();
  private final List<ErrorCode> failureCodes = new ArrayList<>();

  /** Something that stops the job. */
  public void problem(Object table, String text) {
    add(problems, new Finding(table, null, text));
  }

  public void problem(Object table, String column, String text) {
    add(problems, new Finding(table, column, text));
  }

  /** Something that is not carried over, though every row still arrives unchanged. */
  public void note(Object table, String text) {
    add(notes, new Finding(table, null, text));
  }

  public void note(Object table, String column, String text) {
    add(notes, new Finding(table, column, text));
  }

  private static boolean add(Map<String, Finding> findings, Finding finding) {
    return findings.putIfAbsent(finding.toString(), finding) == null;
  }

  /** Runs one table's step and keeps its failure, so that the other tables still get their turn. */
  public void attempt(Runnable step) {

    try {
      step.run();
    } catch (ConnectorException e) {
      if (STOPS_EVERY_TABLE.contains(e.code())) {
        throw e;
      }
      Finding failure =
          e.findings().size() == 1 ? e.findings().get(0) : new Finding(null, null, e.detail());
      if (add(problems, failure)) {
        failureCodes.add(e.code());
      }
    }
  }

  public void addProblems(Report other) {
    problems.putAll(other.problems);
  }

  public List<Finding> problemFindings() {
    return new ArrayList<>(problems.values());
  }

  public List<Finding> noteFindings() {
    return new ArrayList<>(notes.values());
  }

  /** The problems as lines of text. */
  public List<String> problems() {
    return new ArrayList<>(problems.keySet());
  }

  /** The notes as lines of text. */
  public List<String> notes() {
    return new ArrayList<>(notes.keySet());
  }

  /** Throws all problems as one error: under their own code if they share one, else this one. */
  public void throwIfProblems(ErrorCode code) {
    if (problems.isEmpty()) {
      return;
    }
    boolean shareCode =
        failureCodes.size() == problems.size() && EnumSet.copyOf(failureCodes).size() == 1;
    throw new ConnectorException(
        shareCode ? failureCodes.get(0) : code,
        problems.size() == 1
            ? problems().get(0)
            : problems.size() + " problems" + bullets(problems()),
        null,
        problems.values().toArray(new Finding[0]));
  }

  public void logNotes(Logger log) {
    if (!notes.isEmpty()) {
      log.warn("Not carried over:{}", bullets(notes()));
    }
  }

  private static String bullets(List<String> lines) {
    return "\n  - " + String.join("\n  - ", lines);
  }
}
