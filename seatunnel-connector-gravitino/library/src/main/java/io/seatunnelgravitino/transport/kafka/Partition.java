package io.seatunnelgravitino.transport.kafka;

import java.io.Serializable;

/** One partition of a topic. */
public final class Partition implements Serializable {
  private static final long serialVersionUID = 1L;

  public final String topic;
  public final int number;

  public Partition(String topic, int number) {
    this.topic = topic;
    this.number = number;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Partition
        && number == ((Partition) other).number
        && topic.equals(((Partition) other).topic);
  }

  @Override
  public int hashCode() {
    return 31 * topic.hashCode() + number;
  }

  /** As Kafka's own tools write it. */
  @Override
  public String toString() {
    return topic + "-" + number;
  }
}
