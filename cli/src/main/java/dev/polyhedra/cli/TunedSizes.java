package dev.polyhedra.cli;

import dev.polyhedra.cli.history.History;
import dev.polyhedra.cli.history.Nest;
import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.RegionReport;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What {@code --tile-sizes-from} takes from a history. Without it, SQLite is never loaded. */
final class TunedSizes {
  static final TunedSizes NONE = new TunedSizes("", Map.of());

  private final String history;
  private final Map<String, String> byFingerprint;

  private TunedSizes(String history, Map<String, String> byFingerprint) {
    this.history = history;
    this.byFingerprint = byFingerprint;
  }

  static TunedSizes read(Invocation invocation, PrintStream err) throws IOException {
    if (!invocation.has(Option.TILE_SIZES_FROM)) {
      return NONE;
    }
    Path file = invocation.existingFile(Option.TILE_SIZES_FROM);
    List<Nest> nests = Nest.group(History.read(file));
    Map<String, String> winners = new HashMap<>();
    String complaint = nests.isEmpty() ? " is empty" : "";
    for (Nest nest : nests) {
      String sizes = nest.winner().best();
      if (areSizes(sizes)) {
        winners.put(nest.fingerprint(), sizes);
      } else {
        complaint = " has garbled sizes for " + nest.place() + ", which are not used";
      }
    }
    if (!complaint.isEmpty()) {
      Messages.warn(file + complaint, err);
    }
    return new TunedSizes(file.toString(), winners);
  }

  private static boolean areSizes(String text) {
    try {
      Options.defaults().withRegionTileSizes(Map.of("", text));
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  Options addTo(Options options) {
    return options.withRegionTileSizes(byFingerprint);
  }

  /** Returns a warning for each file that has tiled nests, none of which the history knows. */
  List<String> warnings(List<NestReport> nests) {
    if (byFingerprint.isEmpty()) {
      return List.of();
    }
    Set<String> unknown = new LinkedHashSet<>();
    Set<String> known = new HashSet<>();
    for (NestReport nest : nests) {
      for (RegionReport region : nest.regions()) {
        region
            .fingerprint()
            .ifPresent(key -> (byFingerprint.containsKey(key) ? known : unknown).add(nest.file()));
      }
    }
    unknown.removeAll(known);
    String remedy = "; run them first, built with --tune and the same flags";
    return unknown.stream()
        .map(file -> history + " has no sizes for the nests of " + file + remedy)
        .toList();
  }
}
