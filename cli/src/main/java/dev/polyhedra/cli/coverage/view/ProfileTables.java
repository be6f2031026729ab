package dev.polyhedra.cli.coverage.view;

import dev.polyhedra.cli.coverage.Loop;
import dev.polyhedra.cli.coverage.Obstacle;
import dev.polyhedra.cli.coverage.Profile;
import dev.polyhedra.cli.coverage.Program;
import dev.polyhedra.cli.coverage.Reach;
import dev.polyhedra.cli.coverage.Suggestion;
import dev.polyhedra.cli.format.Durations;
import dev.polyhedra.cli.scops.StoredReason;
import java.util.ArrayList;
import java.util.List;

/**
 * The tables of one profiled program.
 *
 * @param anchor the name of its place in the page
 */
record ProfileTables(Program program, Profile profile, String anchor) {
  private static final int MOST_LOOPS = 15;
  private static final int LONGEST_FUNCTION = 40; // in characters

  /** Returns those of each program that has a profile. */
  static List<ProfileTables> of(List<Program> programs) {
    List<ProfileTables> all = new ArrayList<>();
    for (int i = 0; i < programs.size(); i++) {
      Program program = programs.get(i);
      String anchor = StudyTables.anchor(i);
      program.profile().ifPresent(profile -> all.add(new ProfileTables(program, profile, anchor)));
    }
    return all;
  }

  /** Returns the domain, and what was measured. */
  String summary() {
    return (program.domain().isEmpty() ? "" : program.domain() + ", ")
        + Durations.text(profile.seconds())
        + " of CPU time in "
        + profile.runs()
        + (profile.runs() == 1 ? " run" : " runs");
  }

  /** Returns the tables that have rows. */
  List<Table> tables() {
    return List.of(
            coverage(),
            hottest(),
            obstacles("Reasons for refusal", profile.obstacles()),
            suggestions())
        .stream()
        .filter(table -> !table.rows().isEmpty())
        .toList();
  }

  private Table coverage() {
    List<List<Cell>> rows = new ArrayList<>();
    for (Reach reach : Reach.values()) {
      rows.add(row(reach.word(), program.share(reach), program.bound(reach), profile.count(reach)));
    }
    rows.add(Reach.CLASSES.size(), row("none", Double.NaN, Double.NaN, profile.count("none")));
    return new Table(
        "Coverage",
        "A class's share includes those before it; its number of loops does not. Transformed is"
            + " what Polyhedra changes today, and modelled what it could.",
        List.of("", "share", "Amdahl's bound", "loops", "ran"),
        rows);
  }

  private static List<Cell> row(String name, double share, double bound, Profile.Count count) {
    return List.of(
        Cell.words(name),
        Cell.percentage(share),
        Cell.speedUp(bound),
        Cell.number((double) count.all(), 0),
        Cell.number((double) count.ran(), 0));
  }

  /** Returns the loops that are shown. */
  List<Loop> hotLoops() {
    return profile.hottest().stream().limit(MOST_LOOPS).toList();
  }

  /** Returns the name of the place in the page where the source of a hot loop is. */
  String anchor(int loop) {
    return anchor + "-loop-" + (loop + 1);
  }

  private Table hottest() {
    List<List<Cell>> rows = new ArrayList<>();
    for (Loop loop : hotLoops()) {
      Loop.Site site = loop.site();
      rows.add(
          List.of(
              Cell.percentage(profile.percent(loop.seconds())),
              Cell.duration(loop.seconds()),
              Cell.link(place(site.file(), site.line()), anchor(rows.size())),
              Cell.words(shortened(site.function())),
              Cell.words(site.loopClass()),
              Cell.words(fate(loop))));
    }
    return new Table(
        "Hottest loops",
        "A loop's time leaves out the loops in it, or in its calls, that are measured themselves.",
        List.of("share", "time", "loop", "function", "class", "today"),
        rows);
  }

  private Table suggestions() {
    List<List<Cell>> rows = new ArrayList<>();
    for (Suggestion suggestion : profile.worthAssuming().stream().limit(MOST_LOOPS).toList()) {
      rows.add(
          List.of(
              Cell.percentage(profile.percent(suggestion.seconds())),
              Cell.words(place(suggestion.file(), suggestion.line())),
              Cell.words(suggestion.option())));
    }
    return new Table(
        "Values worth assuming",
        "With these options, cc builds the versions that --jit would, and needs no compiler at run"
            + " time.",
        List.of("share", "loop", "option"),
        rows);
  }

  /** Returns what becomes of a loop today. */
  static String fate(Loop loop) {
    if (loop.site().transformed()) {
      return "transformed";
    }
    return loop.reasons().isEmpty() ? "kept" : "kept: " + String.join(", ", loop.codes());
  }

  static Table obstacles(String title, List<Obstacle> obstacles) {
    List<List<Cell>> rows = new ArrayList<>();
    for (Obstacle obstacle : obstacles) {
      StoredReason example = obstacle.example();
      rows.add(
          List.of(
              Cell.percentage(obstacle.share()),
              Cell.percentage(obstacle.alone()),
              Cell.number(obstacle.loops(), 0),
              Cell.words(obstacle.code()),
              Cell.words(place(example.file(), example.line()) + ": " + example.message())));
    }
    return new Table(
        title,
        "A loop counts in the share of each of its reasons, and under \"alone\" if it has only one.",
        List.of("share", "alone", "loops", "reason", "in the hottest of them"),
        rows);
  }

  /** Leaves out the folders. */
  static String place(String file, int line) {
    return file.substring(file.lastIndexOf('/') + 1) + ":" + line;
  }

  private static String shortened(String function) {
    return function.length() > LONGEST_FUNCTION
        ? function.substring(0, LONGEST_FUNCTION - 3) + "..."
        : function;
  }
}
