package io.seatunnelgravitino.plan;

import io.seatunnelgravitino.model.ColumnDefinition;

/** Where one field of the incoming rows goes. */
public final class ColumnMapping {
  private final int field;
  private final ColumnDefinition incoming;
  private final ColumnDefinition target;

  ColumnMapping(int field, ColumnDefinition incoming, ColumnDefinition target) {
    this.field = field;
    this.incoming = incoming;
    this.target = target;
  }

  public int field() {
    return field;
  }

  public ColumnDefinition incoming() {
    return incoming;
  }

  public ColumnDefinition target() {
    return target;
  }
}
