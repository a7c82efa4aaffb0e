package io.seatunnelgravitino.e2e.security;

import java.net.URI;

/**
 * A Gravitino on HTTPS with every authenticator but simple, authorization on, and the catalog pg.
 */
interface SecuredServer extends AutoCloseable {
  URI uri();

  String metalake();

  /** Makes the user a member of the metalake. */
  void add(User user);

  /** The object is a catalog, a schema or a table, by its dotted id. */
  void grant(User user, String object, String privilege);

  @Override
  void close();
}
