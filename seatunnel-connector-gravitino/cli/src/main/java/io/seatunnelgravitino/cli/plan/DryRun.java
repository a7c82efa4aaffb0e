package io.seatunnelgravitino.cli.plan;

import io.seatunnelgravitino.cli.output.Result;
import io.seatunnelgravitino.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The plan of a job or an import.
 *
 * @param applied whether it was carried out, which only an import does
 * @param refusals those that no one table accounts for
 * @param unknown where a stock plugin keeps the plan from knowing
 * @param failure what the job would fail with; null if it would start
 */
public record DryRun(
    boolean applied,
    List<TableOutcome> tables,
    List<String> refusals,
    List<String> unknown,
    List<String> notes,
    @Nullable ErrorCode failure)
    implements Result {

  @Override
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (TableOutcome table : tables) {
      if (!lines.isEmpty()) {
        lines.add("");
      }
      lines.addAll(table.lines());
    }
    lines.addAll(Result.section("Refused", refusals));
    lines.addAll(Result.section("Not known", unknown));
    lines.addAll(Result.section("Notes", notes));
    lines.addAll(List.of("", summary()));
    return lines.get(0).isEmpty() ? lines.subList(1, lines.size()) : lines;
  }

  private String summary() {
    if (applied) {
      return tables.stream().allMatch(table -> table.action() == TableOutcome.Action.KEEP)
          ? "Nothing needed to change."
          : "Done.";
    }
    String counts =
        tables.stream()
            .filter(table -> table.action() != TableOutcome.Action.STOCK)
            .collect(
                Collectors.groupingBy(TableOutcome::action, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .map(count -> count.getKey() + " " + count.getValue())
            .collect(Collectors.joining(", "));
    return (counts.isEmpty() ? "" : "Tables: " + counts + ". ")
        + (failure == null ? "" : "A refusal stops everything. ")
        + "Nothing was changed.";
  }
}
