package dev.polyhedra.stress.programs.mixed;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * All that stands around a program's loops. Each name has lines of its own, so that shrinking can
 * take it away.
 */
final class Signature {
  final List<String> globals = new ArrayList<>();
  final List<String> locals = new ArrayList<>();
  final List<String> results = new ArrayList<>();

  /** What the caller does first. */
  final List<String> setUp = new ArrayList<>();

  private final Map<String, String> parameters = new LinkedHashMap<>();

  /** Returns an expression that has one of the values in each input. */
  static String pick(long[] values) {
    return Arrays.stream(values)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(", ", "PICK(", ")"));
  }

  /** Adds a parameter, whose argument is a variable of the same name. */
  void pass(String name, String declaration, String callersType, String value) {
    parameters.put(name, declaration);
    setUp.add(callersType + name + " = " + value + ";");
  }

  void pass(String name, Type type, long[] values) {
    pass(name, type.spelling + " " + name, "long ", pick(values));
  }

  /** Returns the declarations of the parameters that some text needs, by their names. */
  Map<String, String> parametersOf(String text) {
    String needed = text + " " + String.join(" ", mentionedIn(text).values());
    return mentionedIn(needed);
  }

  private Map<String, String> mentionedIn(String text) {
    Map<String, String> mentioned = new LinkedHashMap<>(parameters);
    mentioned.keySet().removeIf(name -> !mentions(text, name));
    return mentioned;
  }

  static boolean mentions(String text, String name) {
    return Pattern.compile("\\b" + name + "\\b").matcher(text).find();
  }

  /** Returns the function around some statements, and its caller {@code kernel}. */
  String program(List<String> body) {
    List<String> lines = new ArrayList<>(globals);
    lines.add("__attribute__((noinline)) void kernel_loops(int unused");
    parameters.values().forEach(declaration -> lines.add("    , " + declaration));
    lines.add(") {");
    locals.forEach(line -> lines.add("  " + line));
    lines.addAll(body);
    results.forEach(line -> lines.add("  " + line));
    lines.add("}");
    lines.add("void kernel(int input) {");
    setUp.forEach(line -> lines.add("  " + line));
    lines.add("  kernel_loops(0");
    parameters.keySet().forEach(name -> lines.add("    , " + name));
    lines.add("  );");
    lines.add("}");
    return String.join("\n", lines) + "\n";
  }
}
