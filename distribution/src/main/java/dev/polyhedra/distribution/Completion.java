package dev.polyhedra.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.Subcommand;
import java.io.IOException;
import java.io.InputStream;
import java.util.StringJoiner;

/**
 * The completion for bash and zsh. picocli's would turn off that of file names in bash, and change
 * the user's options in zsh.
 */
final class Completion {
  private Completion() {}

  static String script() throws IOException {
    StringJoiner commands = new StringJoiner(" ");
    StringJoiner options = new StringJoiner("\n");
    for (Subcommand subcommand : Subcommand.values()) {
      commands.add(subcommand.word());
      StringJoiner names = new StringJoiner(" ");
      subcommand.options().forEach(option -> option.names().forEach(names::add));
      options.add(
          "      %s) options='%s' operands='%s' ;;"
              .formatted(subcommand.word(), names, String.join(" ", subcommand.actions())));
    }
    StringJoiner values = new StringJoiner("\n");
    for (Option option : Option.values()) {
      if (!option.choices().isEmpty()) {
        values.add(
            "      %s) operands='%s' ;;"
                .formatted(option.spelling(), String.join(" ", option.choices())));
      }
    }
    try (InputStream in = requireNonNull(Completion.class.getResourceAsStream("completion.bash"))) {
      return new String(in.readAllBytes(), UTF_8)
          .replace("@COMMANDS@", commands.toString())
          .replace("@OPTIONS@", options.toString())
          .replace("@VALUES@", values.toString());
    }
  }
}
