package io.seatunnelgravitino.e2e.production;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Links the packaged jar against each SeaTunnel API that Maven Central has, without running it. */
class LinkageIT {
  private static final String OURS = "io/seatunnelgravitino/(?!shaded/).*";
  private static final String API = "org/apache/seatunnel/(?!shade/).*";

  private final Map<String, Optional<ClassNode>> classes = new HashMap<>();
  private final Set<String> broken = new TreeSet<>();
  private final Set<String> linked = new TreeSet<>();
  private URLClassLoader jars;

  @ParameterizedTest
  @ValueSource(strings = {"2.3.8", "2.3.9", "2.3.10", "2.3.13"})
  void everyReferenceResolvesAndEveryAbstractMethodIsImplemented(String version)
      throws IOException {
    List<URL> urls = new ArrayList<>(List.of(Build.pluginJar().toUri().toURL()));
    try (Stream<Path> files = Files.list(Build.TARGET.resolve("stock/" + version + "/starter"))) {
      files.forEach(file -> urls.add(Unchecked.get(() -> file.toUri().toURL())));
    }
    try (URLClassLoader loader =
            new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        ZipFile plugin = new ZipFile(Build.pluginJar().toFile())) {
      jars = loader;
      plugin.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.matches(OURS + "\\.class"))
          .forEach(name -> check(find(name.replace(".class", "")).orElseThrow()));
    }
    assertThat(broken).isEmpty();
    assertThat(linked).hasSizeGreaterThan(100);
  }

  private void check(ClassNode ours) {
    assertThat(ours.version).as(ours.name).isEqualTo(Opcodes.V1_8);
    Remapper references =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            if (name.matches(API) && find(name).isEmpty()) {
              broken.add(ours.name + " uses " + name);
            }
            return name;
          }

          @Override
          public String mapMethodName(String owner, String name, String descriptor) {
            return link(ours, owner, name, descriptor);
          }

          @Override
          public String mapFieldName(String owner, String name, String descriptor) {
            return link(ours, owner, name, descriptor);
          }
        };
    ours.accept(new ClassRemapper(new ClassNode(), references));
    if ((ours.access & Opcodes.ACC_ABSTRACT) != 0) {
      return;
    }
    Set<String> implemented = new HashSet<>();
    lineage(ours.name)
        .flatMap(type -> type.methods.stream())
        .filter(method -> !isAbstract(method))
        .forEach(method -> implemented.add(method.name + method.desc));
    lineage(ours.name)
        .filter(type -> type.name.matches(API))
        .flatMap(type -> type.methods.stream())
        .filter(method -> isAbstract(method) && !implemented.contains(method.name + method.desc))
        .forEach(method -> broken.add(ours.name + " lacks " + method.name + method.desc));
  }

  /** A call on a class of ours counts too, as the member may be inherited from the API. */
  private String link(ClassNode from, String owner, String name, String descriptor) {
    if (lineage(owner).anyMatch(type -> type.name.matches(API))) {
      boolean found =
          lineage(owner)
              .filter(type -> type.name.equals(owner) || !name.equals("<init>"))
              .anyMatch(
                  type ->
                      type.methods.stream()
                              .anyMatch(
                                  it ->
                                      it.name.equals(name)
                                          && it.desc.equals(descriptor)
                                          && isOpen(type, it.access))
                          || type.fields.stream()
                              .anyMatch(
                                  it ->
                                      it.name.equals(name)
                                          && it.desc.equals(descriptor)
                                          && isOpen(type, it.access)));
      (found ? linked : broken).add(from.name + " uses " + owner + "." + name + descriptor);
    }
    return name;
  }

  private static boolean isOpen(ClassNode owner, int access) {
    return owner.name.matches(OURS) || (access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) != 0;
  }

  private static boolean isAbstract(MethodNode method) {
    return (method.access & Opcodes.ACC_ABSTRACT) != 0;
  }

  private Stream<ClassNode> lineage(String name) {
    return find(name).stream()
        .flatMap(
            type ->
                Stream.concat(
                    Stream.of(type),
                    Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                        .flatMap(this::lineage)));
  }

  private Optional<ClassNode> find(String name) {
    return classes.computeIfAbsent(
        name,
        key ->
            Optional.ofNullable(jars.getResourceAsStream(name + ".class"))
                .map(
                    in -> {
                      ClassNode node = new ClassNode();
                      Unchecked.get(() -> new ClassReader(in)).accept(node, ClassReader.SKIP_DEBUG);
                      return node;
                    }));
  }
}
