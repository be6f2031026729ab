package dev.polyhedra.codegen.runtime.jit;

import dev.polyhedra.core.Budget;
import dev.polyhedra.frontend.Program;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The Polyhedra that is running, and how a program can start it again without a shell. */
public final class Distribution {
  /**
   * Those of {@code bin/polyhedra}, whose archive of classes they must suit. A test holds them to
   * it.
   */
  private static final String JVM_FLAGS =
      "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms64m -Xmx1600m -Xss8m"
          + " -Xshare:auto -Xlog:disable -XX:+DisplayVMOutputToStderr"
          + " -XX:+SuppressFatalErrorMessage";

  private static final Set<Path> CLASS_PATH = classPath();

  /** Changes with any change to the code in the jars. Loose classes count as one version. */
  public static final String VERSION = version();

  private Distribution() {}

  /** Returns the words that run a class of this Polyhedra. */
  static List<String> command(Class<?> main) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Collections.addAll(words, JVM_FLAGS.split(" "));
    String archive = System.getProperty("polyhedra.archive"); // from the launcher
    if (archive != null) {
      words.add("-XX:SharedArchiveFile=" + archive);
    }
    StringJoiner places = new StringJoiner(File.pathSeparator);
    for (Path place : CLASS_PATH) {
      places.add(place.toString());
    }
    words.addAll(List.of("-cp", places.toString(), main.getName()));
    return words;
  }

  private static Set<Path> classPath() {
    Set<Path> places = new LinkedHashSet<>();
    for (Class<?> ofModule : List.of(Distribution.class, Program.class, Budget.class)) {
      try {
        places.add(Path.of(ofModule.getProtectionDomain().getCodeSource().getLocation().toURI()));
      } catch (URISyntaxException e) {
        throw new IllegalStateException("cannot tell where Polyhedra is installed", e);
      }
    }
    return places;
  }

  /** A jar's directory has a checksum of each file, so nothing need be unpacked. */
  private static String version() {
    long sum = 0;
    for (Path place : CLASS_PATH) {
      if (Files.isRegularFile(place)) {
        try (ZipFile jar = new ZipFile(place.toFile())) {
          for (ZipEntry entry : Collections.list(jar.entries())) {
            sum += entry.getName().startsWith("dev/polyhedra/") ? entry.getCrc() : 0;
          }
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return Long.toHexString(sum);
  }
}
