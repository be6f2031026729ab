package dev.polyhedra.cli.usage;

import java.io.PrintStream;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Lays out {@code --help} from the tables of subcommands and options. */
public final class Help {
  /** What the command is for. */
  public static final String PURPOSE =
      "Makes the loops of C, C++ and Fortran faster, and keeps their results bit for bit.";

  private Help() {}

  /** Lists the subcommands. */
  public static void printOverview(PrintStream out) {
    CommandSpec spec = CommandSpec.create().name("polyhedra");
    spec.usageMessage()
        .customSynopsis("polyhedra COMMAND [OPTIONS] ...", "       polyhedra --version")
        .description(PURPOSE)
        .footer("See 'polyhedra COMMAND --help', or start with: polyhedra try PROGRAM.c");
    for (Subcommand subcommand : Subcommand.values()) {
      spec.addSubcommand(subcommand.word(), spec(subcommand));
    }
    new CommandLine(spec).usage(out, Ansi.OFF);
  }

  /** Lists the options of one. */
  public static void print(Subcommand subcommand, PrintStream out) {
    new CommandLine(spec(subcommand)).usage(out, Ansi.OFF);
  }

  private static CommandSpec spec(Subcommand subcommand) {
    CommandSpec spec = CommandSpec.create().name(subcommand.word());
    spec.usageMessage()
        .customSynopsis(subcommand.synopsis())
        .description(subcommand.summary())
        .sortOptions(false)
        .longOptionsMaxWidth(24);
    for (Option option : subcommand.options()) {
      // picocli would print "-I=FOLDER", so a value is shown as a part of the last name.
      String[] names = option.synopses().toArray(new String[0]);
      spec.addOption(OptionSpec.builder(names).description(option.description()).build());
    }
    return spec;
  }
}
