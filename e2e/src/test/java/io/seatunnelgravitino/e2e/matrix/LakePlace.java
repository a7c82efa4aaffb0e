package io.seatunnelgravitino.e2e.matrix;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A schema whose tables are folders of files. */
public interface LakePlace extends Place {
  Path folder(String table);

  /** Sorted rows such as {@code 1|Ada|NULL}. */
  default List<String> rows(String table) {
    return read(table).rows().stream()
        .map(
            row ->
                row.stream()
                    .map(value -> Objects.toString(value, "NULL"))
                    .collect(Collectors.joining("|")))
        .sorted()
        .toList();
  }

  /** The names of the files below the table's folder, less checksums and Iceberg's metadata. */
  default List<String> dataFiles(String table) {
    try (Stream<Path> files = Files.walk(folder(table))) {
      return files
          .filter(file -> Files.isRegularFile(file) && !file.getParent().endsWith("metadata"))
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.endsWith(".crc"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
