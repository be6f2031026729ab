package dev.polyhedra.cli.scops;

import dev.polyhedra.codegen.Candidate;
import dev.polyhedra.codegen.GpuLaunch;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Reason;
import dev.polyhedra.codegen.RegionReport;
import dev.polyhedra.codegen.Tier;
import dev.polyhedra.codegen.Version;
import dev.polyhedra.codegen.WatchedValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What became of each loop nest, for people to read. */
public final class TextReport {
  private TextReport() {}

  /** Returns a few lines for each nest, and under {@code verbose} its whole model. */
  public static String of(List<NestReport> nests, boolean verbose) {
    StringBuilder text = new StringBuilder();
    Map<RegionReport, NestReport> firstNests = new HashMap<>();
    for (NestReport nest : nests) {
      text.append(headline(nest)).append('\n');
      for (Reason reason : nest.reasons()) {
        text.append("  ").append(reason).append(" [").append(reason.code()).append("]\n");
        for (String line : reason.excerpt().lines().toList()) {
          text.append("    | ").append(line).append('\n');
        }
      }
      for (RegionReport region : nest.regions()) {
        NestReport first = firstNests.putIfAbsent(region, nest);
        if (first != null) {
          text.append("  in one region with the nest at line ").append(first.line()).append('\n');
          continue;
        }
        text.append(choice(region, verbose));
        if (region.transformed() && !region.assumptions().isEmpty()) {
          text.append("  checked before line ").append(region.line()).append(" runs:\n");
          text.append(String.join("\n", region.assumptions()).indent(4));
        }
        for (GpuLaunch launch : region.launches()) {
          text.append("  launches ")
              .append(launch.kernel())
              .append(": blocks ")
              .append(launch.grid());
          text.append(", threads ")
              .append(launch.block())
              .append(", ")
              .append(launch.sharedBytes())
              .append(" bytes shared\n");
        }
        if (verbose) {
          text.append(region.details().indent(2));
        }
      }
      text.append(specialisation(nest));
    }
    return text.toString();
  }

  /** Returns a line for each version, and one for each loop that waits for values. */
  public static String specialisation(NestReport nest) {
    StringBuilder text = new StringBuilder();
    for (Version version : nest.versions()) {
      text.append(version.made() ? "  version" : "  no version");
      text.append(version.line() > nest.line() ? " of line " + version.line() : "");
      text.append(" for ").append(version.assumption()).append(": ");
      text.append(phrases(version.notes())).append('\n');
    }
    Map<Integer, List<String>> byLine = new LinkedHashMap<>();
    for (WatchedValue value : nest.watched()) {
      List<String> values = byLine.getOrDefault(value.line(), new ArrayList<>());
      values.add(value.name() + " (" + value.role() + ")");
      byLine.put(value.line(), values);
    }
    for (Map.Entry<Integer, List<String>> loop : byLine.entrySet()) {
      text.append(loop.getKey() > nest.line() ? "  line " + loop.getKey() + " " : "  ");
      text.append("waits for ").append(phrases(loop.getValue())).append('\n');
    }
    return text.toString();
  }

  private static String phrases(List<String> notes) {
    return notes.isEmpty() ? "rewritten" : String.join(", ", notes);
  }

  /** Returns what was weighed, and which sizes take which path. */
  private static String choice(RegionReport region, boolean verbose) {
    Set<String> lines = new LinkedHashSet<>();
    if ((region.transformed() || verbose) && !region.candidates().isEmpty()) {
      lines.add("  expected speed, at typical sizes:\n");
      for (Candidate candidate : region.candidates()) {
        String gain =
            candidate.gain() > 0 ? String.format(Locale.ROOT, "%.2f", candidate.gain()) : "-";
        String remark = candidate.chosen() ? "chosen" : candidate.problem();
        lines.add(
            String.format(
                Locale.ROOT,
                "  %7s  %s%s\n",
                gain,
                candidate.description(),
                remark.isEmpty() ? "" : " (" + remark + ")"));
      }
    }
    List<Tier> tiers = region.tiers();
    if (!tiers.isEmpty()) {
      lines.add("  the new code runs, if its sizes are equal:\n");
    }
    for (Tier tier : tiers) {
      lines.add(
          "    "
              + (tier.from() == 0 ? "always" : "from " + tier.from())
              + ": on "
              + tier.path()
              + "\n");
    }
    return String.join("", lines);
  }

  /** Returns one line with the nest's position and what was done to it. */
  public static String headline(NestReport nest) {
    StringBuilder line = new StringBuilder();
    line.append(nest.file()).append(':').append(nest.line()).append(':').append(nest.column());
    line.append(": in ").append(nest.function()).append(": ");
    line.append(nest.transformed() ? "optimised" : isChanged(nest) ? "partly optimised" : "kept");
    line.append(" (class ").append(nest.nestClass()).append(')');
    String separator = ": ";
    for (RegionReport region : nest.regions()) {
      if (region.transformed()) {
        String where = nest.transformed() ? "" : "line " + region.line() + " ";
        line.append(separator).append(where).append(phrases(region.notes()));
        separator = "; ";
      }
    }
    return line.toString();
  }

  /** Returns one line that counts the nests. */
  public static String summary(List<NestReport> nests) {
    if (nests.isEmpty()) {
      return "no loop nests";
    }
    int changed = 0;
    int onGpu = 0;
    for (NestReport nest : nests) {
      changed += isChanged(nest) ? 1 : 0;
      onGpu += isOnGpu(nest) ? 1 : 0;
    }
    String noun = nests.size() == 1 ? " loop nest" : " loop nests";
    return changed
        + " of "
        + nests.size()
        + noun
        + " optimised"
        + (onGpu == 0 ? "" : ", " + onGpu + " mapped to the GPU");
  }

  /** Returns whether the nest, or some loop inside it, has code for a GPU. */
  static boolean isOnGpu(NestReport nest) {
    for (RegionReport region : nest.regions()) {
      if (!region.launches().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the nest, or some loop inside it, is replaced. */
  public static boolean isChanged(NestReport nest) {
    for (RegionReport region : nest.regions()) {
      if (region.transformed()) {
        return true;
      }
    }
    return false;
  }
}
