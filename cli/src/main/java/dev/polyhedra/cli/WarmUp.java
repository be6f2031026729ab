package dev.polyhedra.cli;

import dev.polyhedra.cli.system.Scratch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Runs the everyday subcommands once on a typical program; without clang, one fails, which does no
 * harm. {@code bin/polyhedra} archives the classes that this loads, and later runs start faster for
 * it.
 */
public final class WarmUp {
  private static final String CALCULATION = "lexmin([n] -> { [i] : n <= 2i and i mod 3 = 1 })";
  private static final Pattern OWN_CLASS =
      Pattern.compile("(dev/polyhedra/(?:core|frontend|codegen|cli/(?:driver|system))/.*)\\.class");

  private WarmUp() {}

  /** Takes no arguments. The class path must be one jar. */
  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    try (Scratch scratch = new Scratch();
        InputStream sample = WarmUp.class.getResourceAsStream("warm-up.c")) {
      Path source = scratch.file("warm-up.c");
      Files.copy(Objects.requireNonNull(sample), source);
      String file = source.toString();
      String output = scratch.file("output").toString();
      Main.run(List.of("opt", file, "-o", output), streams());
      // Any input tells it that the user's command has succeeded.
      Handover.run(List.of("--only=product,print", "cc", "-c", file, "-o", output), streams());
      Main.run(List.of("scops", "--only=product", "--json", file), streams());
      Main.run(List.of("opt", "--via-llvm", "--only=product", file, "-o", output), streams());
      Main.run(List.of("calc"), streams());
    }
    loadTheRest();
  }

  /** One class that is not in the archive would cost a run the opening of the jar. */
  private static void loadTheRest() throws IOException, ClassNotFoundException {
    try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        Matcher file = OWN_CLASS.matcher(entry.getName());
        if (file.matches()) {
          Class.forName(file.group(1).replace('/', '.'), false, WarmUp.class.getClassLoader());
        }
      }
    }
  }

  private static Streams streams() {
    InputStream in = new ByteArrayInputStream(CALCULATION.getBytes(StandardCharsets.UTF_8));
    return new Streams(in, System.out, System.err);
  }
}
