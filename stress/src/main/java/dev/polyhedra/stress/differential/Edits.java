package dev.polyhedra.stress.differential;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes C shorter, knowing little more of it than its brackets. Most results do not compile. */
final class Edits {
  private static final Pattern DECLARED = Pattern.compile("(?m)\\w+(?=\\)?(\\[\\w*])*(;$|$| = ))");
  private static final Pattern OPERATOR = Pattern.compile(" (?:[-+*/%&|^<>?:]|&&|\\|\\||[<>=!]=) ");

  private Edits() {}

  /** Returns the text without one statement, or without the braces of one, shortest first. */
  static List<String> ofStatements(String text) {
    List<String> lines = text.lines().toList();
    List<String> results = new ArrayList<>();
    for (int first = 0; first < lines.size(); first++) {
      int last = first;
      int depth = depth(lines.get(first));
      while (depth > 0 && last + 1 < lines.size()) {
        depth += depth(lines.get(++last));
      }
      if (depth == 0) {
        List<String> shorter = new ArrayList<>(lines);
        shorter.remove(last);
        if (last > first) {
          shorter.remove(first);
          results.add(join(shorter));
          shorter.subList(first, last - 1).clear();
        }
        results.add(join(shorter));
      }
    }
    for (String name :
        DECLARED.matcher(text).results().map(MatchResult::group).distinct().toList()) {
      Pattern word = Pattern.compile("\\b" + name + "\\b");
      results.add(join(lines.stream().filter(line -> !word.matcher(line).find()).toList()));
    }
    return shortestFirst(results);
  }

  private static int depth(String line) {
    return line.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum();
  }

  private static String join(List<String> lines) {
    return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
  }

  /** Returns the text with one expression in brackets cut down to an operand, shortest first. */
  static List<String> ofExpressions(String text) {
    List<String> results = new ArrayList<>();
    for (int open = 0; open < text.length(); open++) {
      if (text.charAt(open) == '(' || text.charAt(open) == '[') {
        List<String> operands = new ArrayList<>();
        int close = split(text, open + 1, operands);
        for (String operand : operands.size() > 1 ? operands : List.<String>of()) {
          results.add(text.substring(0, open + 1) + operand + text.substring(close));
        }
      }
    }
    return shortestFirst(results);
  }

  /** Adds the operands from {@code start} on, and returns the place of the closing bracket. */
  private static int split(String text, int start, List<String> operands) {
    int from = start;
    int at = start;
    for (int depth = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
      if (depth < 0) {
        break;
      } else if (c == ';') {
        operands.clear();
        return at;
      } else if (depth == 0 && OPERATOR.matcher(text).region(at, text.length()).lookingAt()) {
        operands.add(text.substring(from, at));
        from = text.indexOf(' ', at + 1) + 1;
      }
    }
    operands.add(text.substring(from, at));
    return at;
  }

  private static List<String> shortestFirst(List<String> texts) {
    return texts.stream()
        .distinct()
        .filter(text -> depth(text) == 0)
        .sorted(Comparator.comparingInt(String::length))
        .toList();
  }
}
