package dev.polyhedra.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.polyhedra.cli.usage.Help;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.Subcommand;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.stream.Stream;

/** Fills the template of the man page from the tables of subcommands and options. */
final class ManPage {
  private ManPage() {}

  static String text(String version) throws IOException {
    try (InputStream template =
        Objects.requireNonNull(ManPage.class.getResourceAsStream("polyhedra.1"))) {
      return new String(template.readAllBytes(), UTF_8)
          .replace("@VERSION@", version)
          .replace("@PURPOSE@", escape(Help.PURPOSE))
          .replace(
              "@COMMANDS@",
              Stream.of(Subcommand.values()).map(ManPage::entry).collect(joining("\n")))
          .replace(
              "@OPTIONS@", Stream.of(Option.values()).map(ManPage::entry).collect(joining("\n")));
    }
  }

  private static String entry(Subcommand subcommand) {
    return entry(subcommand.synopsis(), subcommand.summary());
  }

  private static String entry(Option option) {
    String names = String.join(", ", option.synopses());
    String users =
        Stream.of(Subcommand.values())
            .filter(subcommand -> subcommand.options().contains(option))
            .map(Subcommand::word)
            .collect(joining(", "));
    return entry(names, option.description()) + "\n.br\n" + escape("For " + users + ".");
  }

  private static String entry(String heading, String text) {
    return ".TP\n\\fB" + escape(heading) + "\\fR\n" + escape(text);
  }

  /** Keeps roff from making typographic signs of what users must type. */
  private static String escape(String text) {
    return text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq");
  }
}
