/**
 * The systems behind Gravitino's table catalogs. {@link io.seatunnelgravitino.provider.Provider} is
 * what each must offer, and {@link io.seatunnelgravitino.provider.Providers} lists them. What one
 * system alone needs stays in its own package; {@code jdbc} and {@code lake} hold what databases
 * and file-based tables have in common.
 */
package io.seatunnelgravitino.provider;
