package dev.polyhedra.codegen.command;

import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.specialise.Assumption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the names that assumptions constrain, so that a misspelt one can get a warning. */
public final class AssumedNames {
  private AssumedNames() {}

  /** Returns each of them once. */
  public static List<String> of(Options options) {
    Set<String> names = new LinkedHashSet<>();
    for (String constraint : options.assumptions()) {
      names.addAll(Assumption.parse(constraint).names());
    }
    return List.copyOf(names);
  }
}
