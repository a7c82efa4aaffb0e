package io.seatunnelgravitino.runtime.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.Collections2;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.zeta.Pipelines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,19})(b\\d+)?");
  private static final int LETTERS_KEPT = 12;

  /** Two blocks of a job may have one target, so any but the first adds its number. */
  public TableId of(SinkTable table) {
    SinkBlock block = table.block();
    String name =
        startOfName(table.id())
            + (block.jobId() & Long.MAX_VALUE)
            + (block.number() == 0 ? "" : "b" + block.number());
    return new TableId(table.id().catalog(), table.id().schema(), name);
  }

  private String startOfName(TableId target) {
    String readable =
        Ascii.truncate(
            Ascii.toLowerCase(target.name()).replaceAll("[^a-z0-9]", "_"), LETTERS_KEPT, "");
    return "seatunnel_"
        + Ascii.toLowerCase(name())
        + "_"
        + readable
        + "_"
        + Hashing.murmur3_32_fixed().hashString(target.name(), UTF_8)
        + "_";
  }

  public boolean isKindOf(TableId id) {
    return id.name().startsWith("seatunnel_" + Ascii.toLowerCase(name()) + "_");
  }

  /**
   * The tables that were made for these targets by jobs that this cluster does not run.
   *
   * @param names those of a schema's tables
   */
  public static List<TableId> leftBeside(
      List<SinkTable> targets, Function<String, List<String>> names) {
    List<TableId> found = new ArrayList<>();
    Map<String, List<String>> ownBySchema = new HashMap<>();
    for (SinkTable target : targets) {
      TableId id = target.id();
      for (String name :
          ownBySchema.computeIfAbsent(
              id.schema(),
              schema ->
                  Lists.newArrayList(
                      Collections2.filter(names.apply(schema), NAME.asPredicate()::test)))) {
        // This job has made nothing yet, so a table with its id is that of an earlier one.
        if (Stream.of(values()).anyMatch(kind -> name.startsWith(kind.startOfName(id)))
            && jobOf(name)
                .filter(job -> job == target.block().jobId() || !Pipelines.isRunning(job))
                .isPresent()) {
          found.add(new TableId(id.catalog(), id.schema(), name));
        }
      }
    }
    return found;
  }

  /** The id of the job that made the table, if it is one of these. */
  public static Optional<Long> jobOf(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches() ? Optional.ofNullable(Longs.tryParse(parts.group(2))) : Optional.empty();
  }
}
