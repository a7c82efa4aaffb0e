package io.seatunnelgravitino.cli.diff;

import io.seatunnelgravitino.cli.schema.FieldPath;

/**
 * One difference between two schemas.
 *
 * @param path the field, or the root for the table as a whole
 * @param breaking whether a row that suited the first schema may not suit the second
 */
public record Change(FieldPath path, String text, boolean breaking) {
  public String verdict() {
    return breaking ? "breaking" : "safe";
  }

  public String subject() {
    return path.depth() == 0 ? "table" : path.toString();
  }

  @Override
  public String toString() {
    return verdict() + " " + subject() + ": " + text;
  }
}
