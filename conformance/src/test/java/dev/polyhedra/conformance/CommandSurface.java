package dev.polyhedra.conformance;

import static dev.polyhedra.conformance.Commands.polyhedra;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.core.sets.Calculator;
import dev.polyhedra.frontend.scop.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What scripts can rely on, as lines of text. Most of it comes from running the command. */
final class CommandSurface {
  private static final Pattern SUBCOMMAND = Pattern.compile("(?m)^  ([a-z][a-z-]*)  +[A-Z]");
  private static final Pattern OPTION =
      Pattern.compile("(?m)^ {2,6}(?:(-\\w), )?(--[a-z-]+|-std|-\\w)(\\S?)");
  private static final Pattern READ_IN_C = Pattern.compile("\"(POLYHEDRA_[A-Z_]+)\"[,)]");
  private static final Pattern READ_IN_BASH = Pattern.compile("\\$\\{?(POLYHEDRA_[A-Z_]+)");
  private static final Pattern FUNCTION = Pattern.compile("(polyhedra_\\w+)\\(");
  private static final Pattern WORD = Pattern.compile("(\\w+)");

  private final List<String> facts = new ArrayList<>();

  private CommandSurface() {}

  static List<String> facts() {
    CommandSurface surface = new CommandSurface();
    surface.addSubcommands();
    surface.addNames();
    surface.addOutputs();
    return surface.facts;
  }

  private void addSubcommands() {
    if (polyhedra("--version").startsWith("polyhedra ")) {
      facts.add("option polyhedra --version");
    }
    for (MatchResult subcommand : matches(SUBCOMMAND, polyhedra("--help"))) {
      String name = subcommand.group(1);
      facts.add("subcommand " + name);
      for (MatchResult option : matches(OPTION, polyhedra(name, "--help"))) {
        String next = option.group(3);
        String value = next.isEmpty() ? "" : next.equals("[") ? " [VALUE]" : " VALUE";
        for (String spelling : new String[] {option.group(1), option.group(2)}) {
          if (spelling != null) {
            facts.add("option " + name + " " + spelling + value);
          }
        }
      }
    }
  }

  private void addNames() {
    for (Path file : Checkout.files("codegen/src/main/resources/**.[ch]")) {
      addAll("variable ", READ_IN_C, Checkout.read(file));
    }
    addAll("variable ", READ_IN_BASH, Checkout.read(Path.of("bin/polyhedra")));
    addAll("header ", FUNCTION, polyhedra("header"));
    String unknown = catchThrowable(() -> Calculator.parse("unknown()")).getMessage();
    addAll("call ", WORD, unknown.split("is not one of")[1]);
    addReasons(Refusal.Code.values());
    addReasons(Cause.Code.values());
  }

  private void addReasons(Enum<?>[] codes) {
    for (Enum<?> code : codes) {
      facts.add("reason " + code.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }
  }

  /** The sample has something for every list in the outputs. */
  private void addOutputs() {
    Path sample = Fixtures.PROGRAM;
    for (String mode : List.of("--backend=ptx", "--assume=n = 6", "--jit")) {
      String json = polyhedra("scops", "--json", "--verbose", mode, sample);
      addFields("json scops ", JsonParser.parseString(json));
    }
    String report = polyhedra("report", "--json", "DOMAIN=" + Fixtures.PROFILE);
    addFields("json report ", JsonParser.parseString(report));
    addColumns("csv report ", polyhedra("report", "--csv", Fixtures.PROFILE));
    addColumns("csv history ", polyhedra("history", "csv", "--history=" + Fixtures.HISTORY));
  }

  private void addFields(String path, JsonElement json) {
    if (json.isJsonObject()) {
      json.getAsJsonObject().asMap().forEach((name, value) -> addFields(path + "." + name, value));
    } else if (json.isJsonArray()) {
      json.getAsJsonArray().forEach(item -> addFields(path + "[]", item));
    } else {
      facts.add(path);
    }
  }

  /** Scripts may count columns, so a new one goes at the end. */
  private void addColumns(String prefix, String csv) {
    String[] headings = csv.lines().findFirst().orElseThrow().replace("\"", "").split(",");
    for (int column = 0; column < headings.length; column++) {
      facts.add(String.format(Locale.ROOT, "%s%02d %s", prefix, column + 1, headings[column]));
    }
  }

  private void addAll(String prefix, Pattern pattern, String text) {
    matches(pattern, text).forEach(match -> facts.add(prefix + match.group(1)));
  }

  private static List<MatchResult> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().toList();
  }
}
