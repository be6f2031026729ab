package dev.polyhedra.stress.differential;

import dev.polyhedra.simulator.driver.Report;
import dev.polyhedra.simulator.driver.SimulatedGpu;
import dev.polyhedra.stress.differential.Verdict.Kind;
import dev.polyhedra.stress.differential.Workshop.Result;
import dev.polyhedra.stress.programs.Family;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares programs that Polyhedra has optimised with what the plain compiler makes of them. */
final class Bench implements AutoCloseable {
  /** The processor time after which one input counts as a hang. */
  private static final int OPTIMISED_MILLISECONDS = 20_000;

  private final Workshop workshop = new Workshop();
  private final Builds builds;
  private @Nullable SimulatedGpu gpu;

  Bench(Product product) throws IOException {
    builds = new Builds(workshop, product);
  }

  boolean isValidC(Batch batch) throws IOException {
    return builds.parse(batch).isEmpty();
  }

  /** Returns a verdict for each program. A batch that does not build is taken in halves. */
  List<Verdict> check(Batch batch, Setup setup, List<Integer> inputs) throws IOException {
    String invalid = builds.plain(batch, setup);
    String messages = invalid.isEmpty() ? builds.optimised(batch, setup) : invalid;
    boolean isBuilt =
        invalid.isEmpty()
            && messages
                .lines()
                .allMatch(line -> line.startsWith("polyhedra: ") && batch.blame(line) >= 0);
    List<Verdict> verdicts = new ArrayList<>();
    if (isBuilt) {
      for (int program = 0; program < batch.programs().size(); program++) {
        String own = messagesOf(program, batch, messages);
        verdicts.add(
            own.isEmpty()
                ? compare(program, batch.family(), setup, inputs)
                : new Verdict(Kind.BAD_BUILD, own, inputs));
      }
    } else if (batch.programs().size() == 1) {
      verdicts.add(
          new Verdict(invalid.isEmpty() ? Kind.BAD_BUILD : Kind.UNDEFINED, messages, inputs));
    } else {
      for (Batch half : batch.halves()) {
        verdicts.addAll(check(half, setup, inputs));
      }
    }
    return verdicts;
  }

  private static String messagesOf(int program, Batch batch, String messages) {
    return messages
        .lines()
        .filter(line -> batch.blame(line) == program)
        .collect(Collectors.joining("\n"));
  }

  private Verdict compare(int program, Family family, Setup setup, List<Integer> allInputs)
      throws IOException {
    Map<Integer, String> expected = reference(program, family.patienceInMilliseconds(), allInputs);
    List<Integer> inputs = List.copyOf(expected.keySet());
    if (inputs.isEmpty()) {
      return new Verdict(Kind.UNDEFINED, "", inputs);
    }
    StringBuilder messages = new StringBuilder();
    for (Map<String, String> environment : setup.environments()) {
      Result result = optimised(program, inputs, setup.route(), environment);
      messages.append(result.err());
      for (int k = 0; k < result.out().size(); k++) {
        String wanted = expected.get(inputs.get(k));
        if (!result.out().get(k).equals(wanted)) {
          messages
              .append("expected ")
              .append(wanted)
              .append("\nbut got  ")
              .append(result.out().get(k));
          return new Verdict(Kind.WRONG_RESULT, messages.toString(), inputs.subList(k, k + 1));
        }
      }
      int done = result.out().size();
      if (result.status() != 0 || done < inputs.size()) {
        return new Verdict(
            result.status() == Workshop.TIMED_OUT ? Kind.HANG : Kind.CRASH,
            messages + "status " + result.status(),
            done < inputs.size() ? inputs.subList(done, done + 1) : inputs);
      }
    }
    return new Verdict(Kind.AGREES, messages.toString(), inputs);
  }

  /** Returns the line that the plain program prints for each input on which it has a meaning. */
  private Map<Integer, String> reference(int program, int milliseconds, List<Integer> inputs)
      throws IOException {
    Map<Integer, String> lines = new LinkedHashMap<>();
    Map<String, String> quiet =
        Map.of("ASAN_OPTIONS", "detect_leaks=0:symbolize=0", "UBSAN_OPTIONS", "symbolize=0");
    for (int next = 0; next < inputs.size(); next++) { // past the input at which it has stopped
      List<Integer> rest = inputs.subList(next, inputs.size());
      Result result = workshop.run(command(Builds.PLAIN, milliseconds, program, rest), quiet);
      for (String line : result.out()) {
        lines.put(inputs.get(next++), line);
      }
    }
    lines.values().removeIf("undefined"::equals);
    return lines;
  }

  private Result optimised(int program, List<Integer> inputs, Route route, Map<String, String> own)
      throws IOException {
    Map<String, String> environment = new HashMap<>(own);
    environment.put("POLYHEDRA_TRACE", "1");
    environment.put("POLYHEDRA_CACHE", workshop.path("cache"));
    environment.put("POLYHEDRA_HISTORY", "off");
    environment.put("OMP_WAIT_POLICY", "passive");
    environment.put("TSAN_OPTIONS", "halt_on_error=1:atexit_sleep_ms=0");
    List<String> command = command(Builds.OPTIMISED, OPTIMISED_MILLISECONDS, program, inputs);
    if (route != Route.PTX) {
      return workshop.run(command, environment);
    }
    gpu = gpu == null ? SimulatedGpu.start() : gpu;
    environment.putAll(gpu.environment());
    Result result = workshop.run(command, environment);
    Report report = gpu.takeReport();
    boolean isClean = report.faults().isEmpty() && report.leaks().isEmpty();
    return isClean
        ? result
        : new Result(SimulatedGpu.FAULT_STATUS, result.out(), result.err() + report.leaks());
  }

  private List<String> command(
      String executable, int milliseconds, int program, List<Integer> inputs) {
    List<String> words =
        new ArrayList<>(List.of(workshop.path(executable), "" + milliseconds, "" + program));
    inputs.forEach(input -> words.add(input.toString()));
    return words;
  }

  @Override
  public void close() throws IOException {
    try (workshop) {
      if (gpu != null) {
        gpu.close();
      }
    }
  }
}
