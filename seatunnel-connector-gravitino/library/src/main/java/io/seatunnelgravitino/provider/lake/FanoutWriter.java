package io.seatunnelgravitino.provider.lake;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The unfinished files of one task, across its tables and their partitions. An open file holds many
 * megabytes, so few are open; rows for the others wait in memory until they are worth a file.
 */
final class FanoutWriter {
  private static final int MAX_OPEN_FILES = 4;
  private static final long MAX_WAITING_BYTES = 32 << 20;
  private static final long LARGE_ROW_BYTES = 1 << 20;
  private static final long MAX_LARGE_ROW_BYTES = 32 << 20;

  private final Set<Slot> waiting = new HashSet<>();

  /** The one that was written longest ago comes first. */
  private final Map<Slot, Store.NewFile> open = new LinkedHashMap<>(16, 0.75f, true);

  private long waitingBytes;

  /** The rows of one partition of one table. */
  static final class Slot {
    private final Store.Layout layout;
    private final Object partition;
    private final Consumer<String> finished;
    private List<@Nullable Object[]> records = new ArrayList<>();
    private long bytes;
    private long largeRowBytes;

    Slot(Store.Layout layout, Object partition, Consumer<String> finished) {
      this.layout = layout;
      this.partition = partition;
      this.finished = finished;
    }
  }

  void add(Slot slot, @Nullable Object[] record, long bytes) throws IOException {
    if (bytes >= MAX_LARGE_ROW_BYTES) {
      finish(slot);
      open.put(slot, slot.layout.create(slot.partition, true));
    }
    if (bytes >= LARGE_ROW_BYTES) {
      flush(slot);
      write(slot, record);
      // The libraries look at a file's size only every hundred rows or more.
      slot.largeRowBytes += bytes;
      if (slot.largeRowBytes >= MAX_LARGE_ROW_BYTES) {
        close(slot);
      }
      return;
    }
    if (open.containsKey(slot)) {
      write(slot, record);
      return;
    }
    slot.records.add(record);
    slot.bytes += bytes;
    waitingBytes += bytes;
    waiting.add(slot);
    if (waitingBytes > MAX_WAITING_BYTES) {
      List<Slot> largestFirst = new ArrayList<>(waiting);
      largestFirst.sort(Comparator.comparingLong(each -> -each.bytes));
      for (int i = 0; waitingBytes > MAX_WAITING_BYTES / 2; i++) {
        flush(largestFirst.get(i));
      }
    }
  }

  private void flush(Slot slot) throws IOException {
    for (@Nullable Object[] record : take(slot)) {
      write(slot, record);
    }
  }

  private List<@Nullable Object[]> take(Slot slot) {
    List<@Nullable Object[]> records = slot.records;
    slot.records = new ArrayList<>();
    waitingBytes -= slot.bytes;
    slot.bytes = 0;
    waiting.remove(slot);
    return records;
  }

  private void write(Slot slot, @Nullable Object[] record) throws IOException {
    Store.NewFile file = open.get(slot);
    if (file == null) {
      if (open.size() == MAX_OPEN_FILES) {
        close(open.keySet().iterator().next());
      }
      file = slot.layout.create(slot.partition, false);
      open.put(slot, file);
    }
    file.write(record);
    if (file.isFull()) {
      close(slot);
    }
  }

  private void close(Slot slot) throws IOException {
    slot.largeRowBytes = 0;
    Store.NewFile file = open.remove(slot);
    if (file != null) {
      slot.finished.accept(file.finish());
    }
  }

  /** Puts all the slot's rows into finished files. */
  void finish(Slot slot) throws IOException {
    flush(slot);
    close(slot);
  }

  /** Forgets the slot's waiting rows, and finishes its file so that it can be deleted. */
  void abandon(Slot slot) throws IOException {
    take(slot);
    close(slot);
  }
}
