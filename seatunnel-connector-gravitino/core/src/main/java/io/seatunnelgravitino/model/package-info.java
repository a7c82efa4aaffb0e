/**
 * Ids, tables, columns and Gravitino's types as plain values, with their names and their JSON.
 * {@code TypeVisitor} is the one walk over nested types, and {@code SizedName} the one parser of
 * {@code name(p,s)}. Nothing here knows a particular provider.
 */
package io.seatunnelgravitino.model;
