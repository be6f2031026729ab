package dev.polyhedra.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs all Java in the README and the manual. {@link Page} has the conventions. */
class ManualTest {
  private static final Path ROOT = Path.of("..");

  @TempDir Path folder;

  static List<Path> pagesWithJava() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(ROOT.resolve("README.md")));
    try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
      files.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
    }
    List<Path> withJava = new ArrayList<>();
    for (Path page : pages) {
      if (Files.readString(page).contains("```java")) {
        withJava.add(page);
      }
    }
    return withJava;
  }

  @ParameterizedTest
  @MethodSource("pagesWithJava")
  void printsWhatThePageSays(Path file) throws IOException, InterruptedException {
    String markdown = Files.readString(file).replace("\r\n", "\n");
    assumeTrue(!markdown.contains("\"gcc\"") || hasGccOrMust(), "gcc is not installed");
    Page page = new Page(markdown);
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + folder;
    compile(page, classPath);

    String output = run(classPath);
    int from = 0;
    for (String lines : page.printed()) {
      assertThat(output.substring(from)).as("the output of %s", file).contains("\n" + lines);
      from = output.indexOf("\n" + lines, from) + lines.length();
    }
  }

  private static boolean hasGccOrMust() {
    return System.getenv("CI") != null
        || Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, "gcc")));
  }

  private void compile(Page page, String classPath) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", classPath));
    for (Map.Entry<String, String> source : page.sources().entrySet()) {
      Path file = folder.resolve(source.getKey() + ".java");
      arguments.add(Files.writeString(file, source.getValue()).toString());
    }
    StringWriter messages = new StringWriter();
    PrintWriter writer = new PrintWriter(messages);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(writer, writer, arguments.toArray(String[]::new));
    assertThat(status).as("%s", messages).isZero();
  }

  /** Runs in a JVM of its own, since pages read and write files in the working directory. */
  private String run(String classPath) throws IOException, InterruptedException {
    Files.copy(ROOT.resolve("examples/matmul.c"), folder.resolve("matmul.c"));
    Path log = folder.resolve("output.txt");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, "Main")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("the program ends").isTrue();
    } finally {
      process.destroyForcibly();
    }
    String output = "\n" + Files.readString(log).replace("\r\n", "\n");
    assertThat(process.exitValue()).as("%s", output).isZero();
    return output;
  }
}
