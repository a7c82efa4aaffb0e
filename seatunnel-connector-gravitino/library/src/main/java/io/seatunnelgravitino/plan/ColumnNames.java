package io.seatunnelgravitino.plan;

import io.seatunnelgravitino.error.TableReport;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The target's name for each incoming column: one rule for creating, altering and writing. */
final class ColumnNames {
  private final NameRules rules;
  private final NamePolicy policy;
  private final Map<String, String> names = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<String> clashing = new HashSet<>();

  ColumnNames(NameRules rules, NamePolicy policy, List<String> incoming, List<String> existing) {
    this.rules = rules;
    this.policy = policy;
    Set<String> unclaimed = new LinkedHashSet<>(existing);
    for (String name : incoming) {
      String wanted = plain(name);
      if (!taken.add(rules.identity(wanted))) {
        if (policy == NamePolicy.NORMALIZE) {
          wanted = rules.distinct(wanted, name);
        }
        if (!taken.add(rules.identity(wanted))) {
          clashing.add(name);
        }
      }
      names.put(name, wanted);
      unclaimed.remove(wanted);
    }
    // A name that differs only in letter case means the existing column, not a second one.
    Set<String> exact = new HashSet<>(existing);
    names.replaceAll((name, wanted) -> exact.contains(wanted) ? wanted : claim(wanted, unclaimed));
  }

  private static String claim(String wanted, Set<String> unclaimed) {
    List<String> alike =
        unclaimed.stream().filter(wanted::equalsIgnoreCase).collect(Collectors.toList());
    return alike.size() == 1 && unclaimed.remove(alike.get(0)) ? alike.get(0) : wanted;
  }

  private String plain(String name) {
    return policy == NamePolicy.NORMALIZE ? rules.normalize(name) : name;
  }

  /** Also for a name that the incoming rows no longer have. */
  String of(String incoming) {
    String name = names.get(incoming);
    return name != null ? name : plain(incoming);
  }

  /** Reports a name that cannot serve. Only a column that is still to be made must be legal. */
  void check(String incoming, boolean isNew, TableReport report) {
    Optional<String> objection =
        clashing.contains(incoming)
            ? Optional.of("differs only by case from another, and the target takes them for one")
            : isNew ? rules.objection(of(incoming)) : Optional.empty();
    objection.ifPresent(
        why ->
            report.problem(incoming, "the name " + why + ". Set names = normalize on the sink."));
  }
}
