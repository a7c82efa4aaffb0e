package io.seatunnelgravitino.runtime.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.Multimaps;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.zeta.Pipelines;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of the tables that a job makes for itself, beside its target. */
public enum OwnTables {
  /** Holds rows until they are published. */
  STAGE,
  /** Takes the target's place under {@code RECREATE_SCHEMA}. */
  NEW,
  /** The target itself, for the moment between giving its place up and being dropped. */
  OLD;

  /** The start of such a name, up to the job's id. */
  public static final String PREFIX = "seatunnel_(stage|new|old)_[a-z0-9_]{0,12}_[0-9a-f]{8}_";

  private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,19})");
  private static final int LETTERS_KEPT = 12;

  public TableId of(TableId target, long jobId) {
    String readable = Ascii.toLowerCase(target.name()).replaceAll("[^a-z0-9]", "_");
    String name =
        String.join(
            "_",
            "seatunnel",
            Ascii.toLowerCase(name()),
            Ascii.truncate(readable, LETTERS_KEPT, ""),
            Hashing.murmur3_32_fixed().hashString(target.name(), UTF_8).toString(),
            Long.toString(jobId & Long.MAX_VALUE));
    return new TableId(target.catalog(), target.schema(), name);
  }

  public boolean isKindOf(TableId id) {
    return id.name().startsWith("seatunnel_" + Ascii.toLowerCase(name()) + "_");
  }

  /**
   * * The tables that were made for these targets by jobs that this cluster does not run.
   *
   * @param names those of a schema's tables
   */
  public static List<TableId> leftBeside(
      List<SinkTable> targets, Function<String, List<String>> names) {
    List<TableId> found = new ArrayList<>();
    Multimaps.index(targets, target -> target.id().schema())
        .asMap()
        .forEach(
            (schema, ofSchema) -> {
              Set<String> all = new HashSet<>(names.apply(schema));
              Set<Long> jobs = new HashSet<>();
              all.forEach(name -> jobOf(name).ifPresent(jobs::add));
              // This job has made nothing yet, so a table with its id is that of an earlier one.
              jobs.removeIf(
                  job -> job != targets.get(0).block().jobId() && Pipelines.isRunning(job));
              for (long job : jobs) {
                for (SinkTable target : ofSchema) {
                  Stream.of(values())
                      .map(kind -> kind.of(target.id(), job))
                      .filter(id -> all.contains(id.name()))
                      .forEach(found::add);
                }
              }
            });
    return found;
  }

  /** The id of the job that made the table, if it is one of these. */
  public static Optional<Long> jobOf(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches() ? Optional.ofNullable(Longs.tryParse(parts.group(2))) : Optional.empty();
  }
}
