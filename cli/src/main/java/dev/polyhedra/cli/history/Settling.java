package dev.polyhedra.cli.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.polyhedra.codegen.NestReport;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows a program's tuning from run to run, by what each adds to the history. */
public final class Settling {
  private static final String WARNING = "polyhedra: warning: ";

  private record Key(
      String fingerprint, String versions, String machine, int threads, int magnitude) {
    static Key of(Problem p) {
      return new Key(p.fingerprint(), p.versions(), p.machine(), p.threads(), p.magnitude());
    }
  }

  private final Set<String> fingerprints;
  private final PrintStream err;
  private final Map<Key, Problem> known = new LinkedHashMap<>();
  private final Map<Key, Problem> advanced = new LinkedHashMap<>();
  private final Set<String> warnings = new HashSet<>();
  private final Path temporary;
  private Path history;

  /** Follows these nests in the user's history, or in a temporary one if that is of no use. */
  public Settling(List<NestReport> nests, Path temporary, PrintStream err) {
    this.fingerprints =
        nests.stream()
            .flatMap(nest -> nest.regions().stream())
            .flatMap(region -> region.fingerprint().stream())
            .collect(Collectors.toSet());
    this.err = err;
    this.temporary = temporary;
    try {
      history = History.defaultFile(System.getenv());
      problems().forEach(problem -> known.put(Key.of(problem), problem));
    } catch (IOException e) {
      err.println(e.getMessage() + "; what is learnt will not be kept");
      history = temporary;
    }
  }

  /** Returns the file that the program must be given. */
  public Path history() {
    return history;
  }

  private List<Problem> problems() throws IOException {
    return History.read(history).stream()
        .filter(problem -> fingerprints.contains(problem.fingerprint()))
        .toList();
  }

  /**
   * Prints what a run has learnt, and returns whether another would learn more.
   *
   * @param messages the file that holds its standard error
   */
  public boolean goesOnAfter(int run, Path messages) throws IOException {
    if (passOnWarnings(messages) && !history.equals(temporary)) {
      err.println("tuning with a temporary history instead");
      history = temporary;
      known.clear();
      advanced.clear();
      return true;
    }
    boolean goesOn = false;
    for (Problem problem : problems()) {
      Problem before = known.put(Key.of(problem), problem);
      if (before == null
          || before.round() != problem.round()
          || !before.current().equals(problem.current())) {
        advanced.put(Key.of(problem), problem);
        err.println("run " + run + ": " + problem.place() + ": " + progress(problem));
        goesOn |= !problem.settled();
      }
    }
    return goesOn;
  }

  /** Shows the tuner's warnings, each once. Returns whether one is about the history. */
  private boolean passOnWarnings(Path messages) throws IOException {
    List<String> found;
    try (Stream<String> lines = Files.lines(messages, ISO_8859_1)) {
      found = lines.filter(line -> line.startsWith(WARNING)).toList();
    }
    for (String line : found) {
      if (warnings.add(line)) {
        err.println(new String(line.getBytes(ISO_8859_1), UTF_8));
      }
    }
    return found.stream().anyMatch(line -> line.startsWith(WARNING + "history"));
  }

  private static String progress(Problem problem) {
    List<Measurement> samples = problem.current();
    if (samples.isEmpty()) {
      return problem.best() + " has gone stale";
    }
    Measurement last = samples.get(samples.size() - 1);
    return String.format(
        Locale.ROOT,
        "%s took %.3f ms; %s %s",
        last.sizes(),
        last.seconds() * 1e3,
        problem.settled() ? "settled on" : "the best so far is",
        problem.best());
  }

  /** Prints the sizes that were found, or why there are none. */
  public void printResults(PrintStream out) {
    for (Problem problem : advanced.values()) {
      out.println("tuned:     " + problem.place() + ": " + result(problem));
    }
    if (advanced.isEmpty()) {
      out.println("tuned:     nothing, as " + whyNothing());
    }
  }

  private static String result(Problem problem) {
    String gain =
        problem.best().equals(problem.model())
            ? ", the model's sizes"
            : problem
                .gain()
                .map(known -> ", " + known.text() + " as fast as the model's " + problem.model())
                .orElse("");
    String state = problem.settled() ? "settled" : "not settled";
    return problem.best() + gain + "; " + state + " after " + problem.current().size() + " samples";
  }

  private String whyNothing() {
    if (fingerprints.isEmpty()) {
      return "no nest has tiles";
    }
    return known.values().stream().anyMatch(Problem::settled)
        ? "the sizes have settled before; 'polyhedra history' shows them"
        : "no timing was recorded; with POLYHEDRA_TRACE=1 the program says what each nest does";
  }
}
