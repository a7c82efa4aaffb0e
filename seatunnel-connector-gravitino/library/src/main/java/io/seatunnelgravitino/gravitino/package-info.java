/**
 * The client of Gravitino's REST API: its calls, their JSON, retries, and the error that each
 * response stands for. Logins are in {@code auth}. Nothing here reaches the system behind a
 * catalog.
 */
package io.seatunnelgravitino.gravitino;
