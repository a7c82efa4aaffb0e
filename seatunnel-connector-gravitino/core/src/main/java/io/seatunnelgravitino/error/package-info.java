/**
 * Error codes, the one exception that users see, and reports of problems and notes as data. Every
 * other package may use this one, and it uses none of them.
 */
package io.seatunnelgravitino.error;
