package dev.polyhedra.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A checkout with the real {@code bin/polyhedra}, in a folder whose name has a space. Its Maven is
 * a script that logs each call to {@code builds}, and delivers a jar that refers to the classes
 * under test. The command is on the path as a link.
 */
final class Checkout {
  static final String FOLDER = "my checkout";

  private Checkout() {}

  static void createIn(Workbench bench) throws IOException {
    Path root = bench.folder().resolve(FOLDER);
    bench.write(FOLDER + "/pom.xml", "");
    for (String module : List.of("polyhedra-core", "ir-frontend", "codegen", "cli")) {
      bench.write(FOLDER + "/" + module + "/pom.xml", "");
      bench.write(FOLDER + "/" + module + "/src/main/Source.java", "");
    }
    Path launcher = Files.createDirectory(root.resolve("bin")).resolve("polyhedra");
    Files.copy(Path.of("../bin/polyhedra"), launcher, StandardCopyOption.COPY_ATTRIBUTES);
    writeJar(root.resolve("delivery.jar"));
    bench.script(
        "tools/mvn",
        """
        echo "$*" >> builds
        echo "noise from Maven"
        cat
        [[ -e broken ]] && exit 1
        mkdir -p cli/target/launcher && cp delivery.jar cli/target/launcher/polyhedra.jar""");
    Files.createSymbolicLink(bench.folder().resolve("tools/polyhedra"), launcher);
    // Archiving is slow, and needs classes in jars: this Java refuses it, which must do no harm.
    bench.script(
        "jdk/bin/java",
        """
        [[ $* == *DumpLoadedClassList* ]] && exit 1
        echo >> "${0%/*}/starts"
        exec "$REAL_JAVA_HOME/bin/java" "$@\"""");
  }

  /** Runs a line of bash that can call {@code polyhedra}. */
  static Workbench.Result shell(Workbench bench, String line)
      throws IOException, InterruptedException {
    return bench.shell("export REAL_JAVA_HOME=$JAVA_HOME JAVA_HOME=$PWD/jdk\n" + line);
  }

  private static void writeJar(Path jar) throws IOException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toUri().toString())
            .collect(Collectors.joining(" "));
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
  }
}
