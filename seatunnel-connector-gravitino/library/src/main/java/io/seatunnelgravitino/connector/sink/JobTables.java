package io.seatunnelgravitino.connector.sink;

import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.convert.Hints;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Set;

/** What all Gravitino sink blocks of one job copy and write, so that each can mind the others. */
final class JobTables implements Serializable {
  private static final long serialVersionUID = 1L;

  private final HashSet<String> read = new HashSet<>();
  private final HashMap<String, Set<Settings>> writers = new HashMap<>();

  void add(Settings block, SinkTable table) {
    read.add(table.incoming().getOptions().get(Hints.READ_FROM));
    writers.computeIfAbsent(place(table), target -> new HashSet<>()).add(block);
  }

  private static String place(SinkTable table) {
    return table.server() + " " + table.id();
  }

  boolean reads(TableId id) {
    return read.contains(id.toString());
  }

  boolean hasSeveralBlocksFor(SinkTable table) {
    return writers.getOrDefault(place(table), Collections.emptySet()).size() > 1;
  }
}
