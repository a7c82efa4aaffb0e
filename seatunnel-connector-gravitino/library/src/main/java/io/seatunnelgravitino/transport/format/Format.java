package io.seatunnelgravitino.transport.format;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How rows are laid out in messages or files. */
public enum Format {
  JSON,
  CSV,
  DEBEZIUM_JSON,
  CANAL_JSON,
  PARQUET,
  ORC,
  AVRO;

  /** Empty for a format that only a stock connector knows, such as {@code excel}. */
  public static Optional<Format> named(String name) {
    String wanted = name.matches("(?i)jsonl|ndjson") ? "json" : name.replace('-', '_');
    return Arrays.stream(values()).filter(f -> f.name().equalsIgnoreCase(wanted)).findFirst();
  }

  /** Whether we read and write it ourselves. */
  public boolean isText() {
    return this == JSON || this == CSV || carriesChanges();
  }

  public boolean fitsMessages() {
    return isText() || this == AVRO;
  }

  public boolean fitsFiles() {
    return this != AVRO;
  }

  public boolean carriesChanges() {
    return this == DEBEZIUM_JSON || this == CANAL_JSON;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
