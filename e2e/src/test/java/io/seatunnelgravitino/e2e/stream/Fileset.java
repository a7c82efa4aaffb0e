package io.seatunnelgravitino.e2e.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Lazy;
import io.seatunnelgravitino.e2e.support.Names;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A fileset in the suite's catalog {@code files}, on the local disk. */
public record Fileset(String name, Path folder) {
  static final String FILESETS = "/catalogs/files/schemas/raw/filesets";

  private static final Lazy<Path> ROOT = new Lazy<>(Fileset::createCatalog);

  static Path root() {
    return ROOT.get();
  }

  /** Creates a fileset through Gravitino, with these properties as JSON. */
  static Fileset create(String properties) {
    String name = Names.unique("fileset");
    Path folder = root().resolve("raw").resolve(name);
    String request = "{\"name\": \"%s\", \"type\": \"managed\", \"properties\": %s}";
    Suite.gravitino().call("POST", FILESETS, request.formatted(name, properties)).ok();
    return new Fileset(name, folder);
  }

  public static Fileset create() {
    return create("{}");
  }

  public String id() {
    return "files.raw." + name;
  }

  public Fileset with(String file, String text) {
    return with(file, text.getBytes(UTF_8));
  }

  Fileset with(String file, byte[] bytes) {
    Unchecked.run(
        () -> {
          Files.createDirectories(folder.resolve(file).getParent());
          Files.write(folder.resolve(file), bytes);
        });
    return this;
  }

  /** Every file, hidden ones included. */
  public List<Path> files() {
    return Unchecked.get(
        () -> {
          try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
          }
        });
  }

  private static Path createCatalog() {
    Path root = Build.newDirectory("filesets");
    Suite.gravitino()
        .createCatalog("files", "fileset", "fileset", Map.of("location", "file://" + root));
    Suite.gravitino().call("POST", "/catalogs/files/schemas", "{\"name\": \"raw\"}").ok();
    return root;
  }
}
