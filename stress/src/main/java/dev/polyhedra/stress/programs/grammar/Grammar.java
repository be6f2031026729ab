package dev.polyhedra.stress.programs.grammar;

import dev.polyhedra.stress.run.Dice;
import dev.polyhedra.stress.run.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Derives random text from a grammar.
 *
 * <p>A rule is a line {@code name:} and then its alternatives, each after its weight. Those under
 * {@code dialect.name:} count only in that dialect. In an alternative, {@code $name} and {@code
 * $name(x, y)} stand for a rule, {@code #1} for its first argument, and {@code $(x ~ y)} for either
 * text. An argument is derived once, however often it is used.
 */
public final class Grammar {
  private static final Map<String, Map<String, List<String>>> FILES = new ConcurrentHashMap<>();

  private final Map<String, List<String>> rules;
  private final Dice dice;
  private final String dialect;

  /** Takes the rules of the resource {@code name.grammar}. */
  public Grammar(String name, String dialect, Dice dice) {
    this.rules = FILES.computeIfAbsent(name, Grammar::read);
    this.dice = dice;
    this.dialect = dialect + ".";
  }

  private static Map<String, List<String>> read(String name) {
    Map<String, List<String>> rules = new HashMap<>();
    List<String> alternatives = new ArrayList<>();
    String text = Resources.text(Grammar.class, name + ".grammar");
    for (String line : text.replace("\n    ", " ").lines().toList()) {
      if (line.startsWith(" ")) {
        String[] parts = (line.strip() + " ").split(" ", 2);
        alternatives.addAll(Collections.nCopies(Integer.parseInt(parts[0]), parts[1].strip()));
      } else if (line.endsWith(":")) {
        alternatives = new ArrayList<>();
        rules.put(line.substring(0, line.length() - 1), alternatives);
      }
    }
    return rules;
  }

  /** Returns the text with all rules and choices replaced. */
  public String derive(String text) {
    int start = text.indexOf('$');
    if (start < 0) {
      return text;
    }
    int end = start + 1;
    while (end < text.length() && Character.isLetterOrDigit(text.charAt(end))) {
      end++;
    }
    String name = text.substring(start + 1, end);
    List<String> parts = new ArrayList<>();
    if (text.startsWith("(", end)) {
      end = split(text, end, name.isEmpty() ? '~' : ',', parts);
    }
    String chosen = name.isEmpty() ? dice.pick(parts) : apply(name, parts);
    return text.substring(0, start) + derive(chosen) + derive(text.substring(end));
  }

  private String apply(String rule, List<String> arguments) {
    List<String> alternatives = new ArrayList<>(rules.getOrDefault(rule, List.of()));
    alternatives.addAll(rules.getOrDefault(dialect + rule, List.of()));
    String text = dice.pick(alternatives);
    for (int k = 0; k < arguments.size(); k++) {
      text = text.replace("#" + (k + 1), derive(arguments.get(k)));
    }
    return text;
  }

  /** Adds the parts of the parenthesis at {@code open}, and returns the place after it. */
  private static int split(String text, int open, char separator, List<String> parts) {
    int start = open + 1;
    for (int at = start, depth = 1; ; at++) {
      char c = text.charAt(at);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (depth == 0 || (depth == 1 && c == separator)) {
        parts.add(text.substring(start, at).strip());
        start = at + 1;
      }
      if (depth == 0) {
        return start;
      }
    }
  }
}
