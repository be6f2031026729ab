package dev.polyhedra.cli.coverage.view;

import dev.polyhedra.cli.coverage.Loop;
import dev.polyhedra.cli.coverage.Profile;
import dev.polyhedra.cli.coverage.Program;
import dev.polyhedra.cli.coverage.Reach;
import dev.polyhedra.cli.coverage.Study;
import dev.polyhedra.cli.format.Csv;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A study for spreadsheets: a row for each program. {@code report} can read it again. */
public final class CsvView {
  private CsvView() {}

  /** Returns the lines of the file. */
  public static String of(Study study) {
    List<String> headings = new ArrayList<>(List.of("program", "domain"));
    for (String suffix : List.of("", "_bound")) {
      for (Reach reach : Reach.values()) {
        headings.add(reach.word() + suffix);
      }
    }
    headings.addAll(List.of("runs", "seconds"));
    Loop.CLASSES.forEach(name -> headings.addAll(List.of(name + "_loops", name + "_ran")));
    StringBuilder text = new StringBuilder(String.join(",", headings)).append('\n');
    for (Program program : study.programs()) {
      text.append(Csv.row(cells(study.label(program), program).toArray()));
    }
    return text.toString();
  }

  private static List<Object> cells(String label, Program program) {
    List<Object> cells = new ArrayList<>(List.of(label, program.domain()));
    for (Reach reach : Reach.values()) {
      cells.add(number(program.share(reach)));
    }
    for (Reach reach : Reach.values()) {
      cells.add(number(program.bound(reach)));
    }
    Optional<Profile> profile = program.profile();
    cells.add(profile.<Object>map(Profile::runs).orElse(""));
    cells.add(profile.map(known -> number(known.seconds())).orElse(""));
    for (String name : Loop.CLASSES) {
      Optional<Profile.Count> count = profile.map(known -> known.count(name));
      cells.add(count.<Object>map(Profile.Count::all).orElse(""));
      cells.add(count.<Object>map(Profile.Count::ran).orElse(""));
    }
    return cells;
  }

  private static Object number(double value) {
    return Objects.requireNonNullElse(Numbers.decimal(value), "");
  }
}
