package dev.polyhedra.stress.fuzz;

import dev.polyhedra.stress.fuzz.Outcome.Stage;
import dev.polyhedra.stress.run.Shrinker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** The fuzzing of one format: what it breeds from, and what it has found. */
final class Breeder {
  private static final int MOST_OFFSPRING = 300;
  private static final int LONGEST_PARENT = 50_000; // characters

  private final Format format;
  private final Watchdog watchdog;
  private final Random random;

  /** By file, so that each has the same weight. */
  private final List<List<String>> seeds = new ArrayList<>();

  /** Mutants that got far or did something new, so that changes pile up. */
  private final List<String> offspring = new ArrayList<>();

  private final Set<Outcome> seen = new HashSet<>();
  private final Map<Stage, Integer> counts = new EnumMap<>(Stage.class);

  /** A text that fails in a way that none has before. */
  record Finding(String text, int lot, Outcome outcome) {}

  Breeder(Format format, Watchdog watchdog, long seed) {
    this.format = format;
    this.watchdog = watchdog;
    this.random = new Random(seed);
  }

  String extension() {
    return format.extension();
  }

  boolean hasSeeds() {
    return !seeds.isEmpty();
  }

  void addSeeds(Path file) throws IOException {
    List<String> texts = format.seeds(file);
    if (!texts.isEmpty()) {
      seeds.add(texts);
    }
  }

  /** Makes one mutant, and reads it. */
  Optional<Finding> step() throws InterruptedException {
    String text = Mutator.mutate(format.phrasebook(), random, parent(), parent());
    int lot = random.nextInt(Integer.MAX_VALUE);
    Outcome outcome = read(text, lot);
    counts.merge(outcome.stage(), 1, Integer::sum);
    boolean isNew = seen.add(outcome.kind());
    if (outcome.stage() == Stage.FAULT) {
      return isNew ? Optional.of(shrink(new Finding(text, lot, outcome))) : Optional.empty();
    }
    boolean gotFar = outcome.stage().compareTo(Stage.MODELLED) >= 0;
    if ((gotFar || isNew) && !text.isBlank() && text.length() < LONGEST_PARENT) {
      offspring.add(text);
      if (offspring.size() > MOST_OFFSPRING) {
        offspring.remove(random.nextInt(offspring.size()));
      }
    }
    return Optional.empty();
  }

  private List<String> parent() {
    boolean isSeed = offspring.isEmpty() || random.nextInt(4) == 0;
    List<String> texts = isSeed ? seeds.get(random.nextInt(seeds.size())) : offspring;
    return format.phrasebook().split(texts.get(random.nextInt(texts.size())));
  }

  private Outcome read(String text, int lot) throws InterruptedException {
    return watchdog.run(() -> format.read(text, lot));
  }

  /** Leaves out lines, and then tokens. */
  private Finding shrink(Finding found) {
    Predicate<List<String>> fails = parts -> failsAlike(String.join("", parts), found);
    List<String> lines = Shrinker.shrink(List.of(found.text().split("(?<=\n)", -1)), fails);
    List<String> tokens = format.phrasebook().split(String.join("", lines));
    return new Finding(
        String.join("", Shrinker.shrink(tokens, fails)), found.lot(), found.outcome());
  }

  private boolean failsAlike(String text, Finding found) {
    try {
      return !watchdog.isStuck() && read(text, found.lot()).kind().equals(found.outcome().kind());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Returns a line such as {@code .c: 10 inputs, 3 refused, 7 read, ...}. */
  String summary() {
    StringJoiner line = new StringJoiner(", ", extension() + ": ", "");
    line.add(counts.values().stream().mapToInt(count -> count).sum() + " inputs");
    for (Stage stage : Stage.values()) {
      String name = stage == Stage.FAULT ? "faults" : stage.name().toLowerCase(Locale.ROOT);
      line.add(counts.getOrDefault(stage, 0) + " " + name);
    }
    return line.toString();
  }
}
