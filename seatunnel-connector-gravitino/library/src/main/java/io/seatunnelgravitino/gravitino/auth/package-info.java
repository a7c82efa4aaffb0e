/**
 * Logins, secrets and trusted certificates, with one class for each scheme. A login only supplies a
 * header; it knows nothing of the HTTP client that sends it.
 */
package io.seatunnelgravitino.gravitino.auth;
