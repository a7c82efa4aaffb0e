package io.seatunnelgravitino.transport.kafka;

import io.seatunnelgravitino.runtime.source.StateVersion;
import org.apache.seatunnel.api.source.SourceSplit;

/** A partition, and the offset of its next message. */
public final class PartitionSplit implements SourceSplit {
  private static final long serialVersionUID = 1L;

  final Partition partition;
  final long next;

  /** The first offset that is not to be read; {@link Long#MAX_VALUE} in a stream. */
  final long end;

  final int formatVersion = StateVersion.current();

  PartitionSplit(Partition partition, long next, long end) {
    this.partition = partition;
    this.next = next;
    this.end = end;
  }

  @Override
  public String splitId() {
    return partition.toString();
  }
}
