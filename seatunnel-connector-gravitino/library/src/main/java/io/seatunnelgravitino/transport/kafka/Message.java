package io.seatunnelgravitino.transport.kafka;

import org.jspecify.annotations.Nullable;

/** A message's value and its place. */
public final class Message {
  public final Partition partition;
  public final long offset;

  /** Null in a tombstone. */
  public final byte @Nullable [] value;

  public Message(Partition partition, long offset, byte @Nullable [] value) {
    this.partition = partition;
    this.offset = offset;
    this.value = value;
  }

  public String place() {
    return "topic " + partition.topic + ", partition " + partition.number + ", offset " + offset;
  }
}
