package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.MapMaker;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * The blocks on their way from one reader to the writers of its tables. They share one queue as
 * they share one thread, which ends at the first failure of any.
 */
final class BlockQueue {
  private static final int MAX_BLOCKS = 32;

  /** By task group. Held weakly, so that a finished job leaves nothing behind. */
  private static final Map<String, BlockQueue> QUEUES = new MapMaker().weakValues().makeMap();

  private final BlockingQueue<RowBlock> blocks = new LinkedBlockingQueue<>(MAX_BLOCKS);
  private volatile boolean closed;

  /** A group that restarts keeps its name, and gets a new queue. */
  static BlockQueue of(String group) {
    return QUEUES.compute(
        group, (name, known) -> known == null || known.closed ? new BlockQueue() : known);
  }

  /**
   * Waits for room. Once the queue is closed, the block is dropped: the writers pass no further
   * checkpoint, so its rows count as unread.
   */
  void put(RowBlock block) throws InterruptedException {
    boolean taken = false;
    while (!taken && !closed) {
      taken = blocks.offer(block, 100, TimeUnit.MILLISECONDS);
    }
  }

  /** For when a block's carrier has arrived. */
  RowBlock take() {
    return blocks.remove();
  }

  boolean isClosed() {
    return closed;
  }

  void close() {
    closed = true;
  }
}
