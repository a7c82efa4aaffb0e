package io.seatunnelgravitino.provider;

/** A writer that follows the schema changes that its source announces. */
public interface EvolvingWriter {
  /**
   * @param engineEvent to be read with {@link SchemaEvents}
   */
  void onSchemaChange(Object engineEvent);
}
