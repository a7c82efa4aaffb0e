/**
 * The entry points that SeaTunnel finds: the Catalog, the source and the sink, with their options.
 * Only this package reads a job file's keys; the others get typed values.
 */
package io.seatunnelgravitino.connector;
