/**
 * The convertor between Gravitino's tables and SeaTunnel's, and in {@code value} the conversions of
 * row values. It needs no server and no driver. What it knows of particular databases is all in
 * {@code KnownDatabases}.
 */
package io.seatunnelgravitino.convert;
