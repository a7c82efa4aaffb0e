/**
 * What runs inside the engine, written once for all providers and transports: the enumerator and
 * the reader ({@code source}), the writer and the committer ({@code sink}), and their state ({@code
 * checkpoint}). All that knows Zeta's inside is in {@code zeta}, and all that runs a stock
 * connector is in {@code delegate}. Nothing here knows a database, a lake or a format.
 */
package io.seatunnelgravitino.runtime;
