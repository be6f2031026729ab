package dev.polyhedra.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's Java runs, its links lead somewhere, and it names all that users can rely on. */
class ManualTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
  private static final Pattern MENTION = Pattern.compile("\\b(docs/[\\w-]+\\.md(?:#[\\w-]+)?)");
  private static final Pattern NAME =
      Pattern.compile("(?m)^(?:subcommand|option \\S+|variable|reason|call) ([\\w-]+)");

  static Stream<Path> pagesWithJava() {
    return Checkout.pages().stream().filter(page -> Checkout.read(page).contains("```java"));
  }

  /** {@link Page} has the conventions. Each runs in a JVM of its own, as it may write files. */
  @ParameterizedTest
  @MethodSource("pagesWithJava")
  void theJavaPrintsWhatThePageSays(Path file, @TempDir Path folder) throws Exception {
    String markdown = Checkout.read(file);
    if (markdown.contains("\"gcc\"")) {
      Commands.require("gcc");
    }
    Page page = new Page(markdown);
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + folder;
    compile(page, classPath, folder);
    Files.copy(Checkout.ROOT.resolve("examples/matmul.c"), folder.resolve("matmul.c"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

    String output =
        "\n" + Commands.run(folder, java, "-XX:TieredStopAtLevel=1", "-cp", classPath, "Main");

    int from = 0;
    for (String lines : page.printed()) {
      assertThat(output.substring(from)).as("the output of %s", file).contains("\n" + lines);
      from = output.indexOf("\n" + lines, from) + lines.length();
    }
  }

  private static void compile(Page page, String classPath, Path folder) throws IOException {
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

  @Test
  void everyLinkLeadsToAFileAndAHeading() {
    assertThat(Checkout.pages())
        .isNotEmpty()
        .allSatisfy(
            page ->
                assertThat(found(LINK, Checkout.read(page)))
                    .filteredOn(link -> !leadsSomewhere(page, link))
                    .isEmpty());
  }

  @Test
  void thePagesThatSourcesMentionExist() {
    Path readme = Checkout.ROOT.resolve("README.md");
    List<String> dead = new ArrayList<>();
    for (Path file : Checkout.files("{*,bin/*,.ci/*,benchmarks/**,examples/**,*/src/**}")) {
      String text = Checkout.read(file);
      if (text.contains("docs/")) {
        found(MENTION, text)
            .filter(link -> !leadsSomewhere(readme, link))
            .forEach(link -> dead.add(file + ": " + link));
      }
    }
    assertThat(dead).isEmpty();
  }

  @Test
  void everyRecordedNameIsExplained() {
    String manual = Checkout.pages().stream().map(Checkout::read).collect(Collectors.joining());
    assertThat(found(NAME, Checkout.read(SurfaceTest.COMMAND)).distinct())
        .isNotEmpty()
        .filteredOn(
            name -> !Pattern.compile("[`*](polyhedra )?" + name + "[ =`*]").matcher(manual).find())
        .isEmpty();
  }

  private static boolean leadsSomewhere(Path page, String link) {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
    return Files.exists(target) && (parts.length == 1 || anchors(target).contains(parts[1]));
  }

  /** Returns the anchors that GitHub and its like make of a page's headings. */
  private static List<String> anchors(Path page) {
    return found(HEADING, Checkout.read(page))
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static Stream<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }
}
