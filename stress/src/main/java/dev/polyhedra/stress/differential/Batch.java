package dev.polyhedra.stress.differential;

import dev.polyhedra.stress.programs.Family;
import dev.polyhedra.stress.run.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Programs that share a C file, so that headers and run-time code are compiled once for all. */
record Batch(Family family, List<String> programs) {
  static final String FILE = "programs.c";

  private static final String INCLUDE = "#include \"harness.h\"\n";
  private static final Pattern NAME = Pattern.compile("\\bkernel\\d+\\w*(?= ?\\()");
  private static final Pattern PLACE = Pattern.compile(Pattern.quote(FILE) + ":(\\d+)");

  /** Returns the file, in which {@code kernel} has become {@code kernel0}, {@code kernel1}, ... */
  String text() {
    String table =
        IntStream.range(0, programs.size())
            .mapToObj(k -> "kernel" + k)
            .collect(
                Collectors.joining(", ", "static __typeof__(kernel0) *const kernels[] = {", "};"));
    String all =
        IntStream.range(0, programs.size()).mapToObj(this::renamed).collect(Collectors.joining());
    return frame().replace("PROGRAMS", all + table);
  }

  /** Returns the file with {@code harness.h} written out. It links with {@code harness.c}. */
  String withHeader() {
    return text().replace(INCLUDE, Resources.text(Batch.class, "harness.h"));
  }

  private String frame() {
    return INCLUDE + family.frame();
  }

  private String renamed(int program) {
    return programs.get(program).replace("kernel", "kernel" + program);
  }

  /** Returns the programs' functions. */
  List<String> functions() {
    return NAME.matcher(text()).results().map(MatchResult::group).distinct().toList();
  }

  /** Returns the number of the program at whose line a message points, or -1. */
  int blame(String message) {
    Matcher place = PLACE.matcher(message);
    if (!place.find()) {
      return -1;
    }
    long line = Long.parseLong(place.group(1));
    line -= frame().lines().takeWhile(text -> !text.equals("PROGRAMS")).count();
    for (int program = 0; program < programs.size() && line > 0; program++) {
      line -= programs.get(program).lines().count();
      if (line <= 0) {
        return program;
      }
    }
    return -1;
  }

  /** Returns the first half of the programs, and the second. */
  List<Batch> halves() {
    List<Batch> halves = new ArrayList<>();
    halves.add(new Batch(family, programs.subList(0, programs.size() / 2)));
    halves.add(new Batch(family, programs.subList(programs.size() / 2, programs.size())));
    return halves;
  }
}
