package io.seatunnelgravitino.transport.kafka;

/** One partition of a topic. */
public final class Partition {

  public final String topic;
  public final int number;

  public Partition(String topic, int number) {
    this.topic = topic;
    this.number = number;
  }

  /** From what {@link #toString} gives. */
  static Partition parse(String name) {
    int dash = name.lastIndexOf('-');
    return new Partition(name.substring(0, dash), Integer.parseInt(name.substring(dash + 1)));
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
