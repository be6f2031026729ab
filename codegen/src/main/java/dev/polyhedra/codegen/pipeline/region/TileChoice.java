package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Sizes;
import dev.polyhedra.codegen.plan.TiledBands;
import dev.polyhedra.core.schedule.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Settles the tile sizes of a plan, or leaves them to the running program. Those from a history
 * come first, then the user's, then the model's.
 */
final class TileChoice {
  private final boolean isOpen;
  private final boolean isTuned;
  private final List<Integer> versions;
  private final String fingerprint;
  private final boolean isFromHistory;
  private final TiledBands tiles;

  TileChoice(Plan plan, Settings.Tiles wanted) {
    boolean isTiled = !plan.tiles().bands().isEmpty();
    isOpen = isTiled && wanted.open();
    isTuned = isTiled && wanted.tuned();
    versions = isTuned ? wanted.versions() : List.of();
    boolean isLookedUp = isTuned || (isTiled && !wanted.byFingerprint().isEmpty());
    fingerprint = isLookedUp ? Fingerprint.of(plan) : "";
    Sizes sizes = wanted.byFingerprint().get(fingerprint);
    isFromHistory = sizes != null;
    if (sizes == null && !wanted.sizes().isEmpty()) {
      sizes = Sizes.of(wanted.sizes());
    }
    tiles = sizes == null ? plan.tiles() : plan.tiles().with(sizes);
  }

  /** Returns the region's fingerprint, or an empty text if nothing needs one. */
  String fingerprint() {
    return fingerprint;
  }

  /** Returns what is left to the running program. */
  Choice atRunTime() {
    return isOpen ? new Choice(tiles, isTuned, versions, fingerprint) : Choice.NONE;
  }

  /** Returns a schedule with the sizes that the program starts from. */
  Schedule atFirst(Schedule symbolic) {
    return symbolic.withSizes(tiles.values());
  }

  /** Returns the schedules to generate code for: one, or one for each version. */
  List<Schedule> schedules(Schedule symbolic) {
    if (versions.isEmpty()) {
      return List.of(isOpen ? symbolic : atFirst(symbolic));
    }
    List<Schedule> schedules = new ArrayList<>();
    for (int size : versions) {
      schedules.add(symbolic.withSizes(tiles.with(Sizes.of(List.of(size))).values()));
    }
    return schedules;
  }

  /** Returns what the user is told of the tiles, followed by other notes. */
  List<String> notes(List<String> others) {
    List<String> notes = new ArrayList<>();
    if (!versions.isEmpty()) {
      StringJoiner sizes = new StringJoiner(" or ", "tiled by ", " (tuned)");
      for (int size : versions) {
        sizes.add(Integer.toString(size));
      }
      notes.add(sizes.toString());
    } else if (!tiles.bands().isEmpty()) {
      String source = isFromHistory ? " from the history" : "";
      String later = isTuned ? " (tuned)" : isOpen ? " (parametric)" : "";
      notes.add("tiled " + tiles.sizes().replace(',', 'x').replace("/", " and ") + source + later);
    }
    notes.addAll(others);
    return notes;
  }
}
