package io.seatunnelgravitino.gravitino;

import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.util.Optional;

/**
 * Gravitino's answer to one load of a table, which is also its word on whether the user may use
 * that table. It is a value, so that the loads of many tables can be made ahead of their turn.
 */
public final class TableLoad {
  private final TableId id;
  private final Access access;
  final Response response;

  TableLoad(TableId id, Access access, Response response) {
    this.id = id;
    this.access = access;
    this.response = response;
  }

  public TableId id() {
    return id;
  }

  public Access access() {
    return access;
  }

  /** Empty where the table or its schema is missing. With authorization on, that may be a 403. */
  public Optional<TableDefinition> table() {
    return response.code() == ErrorCode.NOT_FOUND
        ? Optional.empty()
        : Optional.of(TableJson.read(response.member("table", id)));
  }

  /**
   * Whether the table is there and the user may use it, even if Gravitino then fails to describe
   * it. A refusal is thrown.
   */
  public boolean admits() {
    return response.failedInCatalog("LOAD") || table().isPresent();
  }

  /** As {@link #admits}, with a refusal for a no: with authorization on, it may mean "missing". */
  public boolean admitsIfAllowed() {
    return response.code() != ErrorCode.ACCESS_DENIED && admits();
  }
}
