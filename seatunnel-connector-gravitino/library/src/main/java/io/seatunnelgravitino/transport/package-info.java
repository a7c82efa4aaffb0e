/**
 * Rows that are not in a Gravitino table, but take their schema from one: topics ({@code kafka}),
 * files ({@code file}), and one codec for each format that they can have ({@code format}).
 */
package io.seatunnelgravitino.transport;
