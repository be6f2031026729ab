package dev.polyhedra.cli.driver;

import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Reason;
import dev.polyhedra.codegen.Version;
import dev.polyhedra.codegen.command.AssumedNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a user must hear of the reports on nests, without having asked for them. */
public final class Warnings {
  private Warnings() {}

  /** Returns one for each nest that stays as written through a fault in Polyhedra. */
  public static List<String> ofFaults(List<NestReport> nests) {
    Set<String> faults = new LinkedHashSet<>();
    for (NestReport nest : nests) {
      for (Reason reason : nest.reasons()) {
        if (reason.code().equals(Reason.INTERNAL_ERROR)) {
          faults.add(reason.toString());
        }
      }
    }
    return List.copyOf(faults);
  }

  /** Returns one for each name in {@code --only} or {@code --assume} that may be misspelt. */
  public static List<String> ofUnmatched(Options options, List<NestReport> nests) {
    Set<String> functions = new HashSet<>();
    for (NestReport nest : nests) {
      functions.add(nest.function());
    }
    List<String> warnings = new ArrayList<>();
    for (String name : options.only()) {
      if (!functions.contains(name)) {
        warnings.add("--only: there is no function '" + name + "' with a loop");
      }
    }
    warnings.addAll(ofUnknownValues(options, nests));
    return warnings;
  }

  /** Returns one for each name in {@code --assume} for which no nest has a version. */
  static List<String> ofUnknownValues(Options options, List<NestReport> nests) {
    List<String> warnings = new ArrayList<>();
    for (String name : AssumedNames.of(options)) {
      boolean isRead = false;
      boolean isUsed = false;
      for (NestReport nest : nests) {
        for (Version version : nest.versions()) {
          isRead |= version.names().contains(name);
          isUsed |= version.names().contains(name) && version.made();
        }
      }
      if (!isRead) {
        warnings.add("--assume: no loop nest has an unchanging integer '" + name + "'");
      } else if (!isUsed) {
        warnings.add(
            "--assume: no nest gets a version for '" + name + "'; 'polyhedra scops' says why");
      }
    }
    return warnings;
  }
}
