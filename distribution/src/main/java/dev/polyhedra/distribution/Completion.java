package dev.polyhedra.distribution;

import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The completion for bash and zsh. Where it offers nothing, the shell completes files. */
final class Completion {
  private Completion() {}

  static String script() {
    CommandSpec command = CommandSpec.create().name("polyhedra");
    command.addOption(spec(Option.HELP)).addOption(OptionSpec.builder("--version").build());
    for (Subcommand subcommand : Subcommand.values()) {
      CommandSpec spec = CommandSpec.create().name(subcommand.word());
      subcommand.options().forEach(option -> spec.addOption(spec(option)));
      if (!subcommand.actions().isEmpty()) {
        spec.addPositional(
            PositionalParamSpec.builder()
                .paramLabel("ACTION")
                .index("0")
                .completionCandidates(subcommand.actions())
                .build());
      }
      command.addSubcommand(subcommand.word(), spec);
    }
    return AutoComplete.bash("polyhedra", new CommandLine(command));
  }

  private static OptionSpec spec(Option option) {
    OptionSpec.Builder spec = OptionSpec.builder(option.names().toArray(new String[0]));
    if (option.needsValue()) {
      spec.paramLabel(option.name()).type(String.class);
    }
    if (!option.choices().isEmpty()) {
      spec.completionCandidates(option.choices());
    }
    return spec.build();
  }
}
