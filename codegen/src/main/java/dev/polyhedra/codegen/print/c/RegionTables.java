package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.codegen.plan.TileLoop;
import dev.polyhedra.frontend.ir.Position;
import java.util.List;
import java.util.StringJoiner;

/** Prints the tables in which the run-time library finds what it needs to know of a region. */
final class RegionTables {
  private final String prefix;
  private final Region region;
  private final String entry;
  private final Lines out;

  RegionTables(String prefix, Region region, Lines out) {
    this.prefix = prefix;
    this.region = region;
    this.entry = region.call().function();
    this.out = out;
  }

  /** Prints where the nests are, and those that they call, and then any open tile sizes. */
  void nests(String function, List<Position> nests, List<Position> called) {
    out.open("__extension__ static const char *const " + entry + "_nests[] =");
    for (List<Position> list : List.of(nests, called)) {
      for (Position nest : list) {
        out.addVerbatim("  " + Spelling.string(nest.file() + ":" + nest.line()) + ",");
      }
      out.add("0,");
    }
    out.outdent();
    out.add("};");
    if (region.choice().isOpen()) {
      Position first = nests.isEmpty() ? Position.NONE : nests.get(0);
      tiling(region.choice(), function, first);
    }
  }

  /** Prints what {@code trace.c} needs, after the nests. */
  void trace() {
    out.open("__extension__ static const char *const " + entry + "_outcomes[] =");
    for (int k = 0; k < region.outcomes().size(); k++) {
      out.addVerbatim("  /* " + k + " */ " + Spelling.string(region.outcomes().get(k)) + ",");
    }
    out.outdent();
    out.add("};");
    out.add("static char " + entry + "_seen[" + region.outcomes().size() + "];");
    String fields = entry + "_nests, " + entry + "_outcomes, " + entry + "_seen";
    out.add("static const struct " + prefix + "trace " + entry + "_trace = {" + fields + "};");
  }

  /** Prints what {@code sizes.c} and the tuner need. The first nest is at a position. */
  private void tiling(Choice choice, String function, Position where) {
    StringJoiner sizes = new StringJoiner(", ", "{", "}");
    out.open("static const struct " + prefix + "size " + entry + "_loops[] =");
    List<List<TileLoop>> bands = choice.tiles().bands();
    int count = 0;
    for (int band = 0; band < bands.size(); band++) {
      for (TileLoop loop : bands.get(band)) {
        out.add(numbers(List.of(band, loop.knob(), loop.size(), loop.granule(), count++)) + ",");
        sizes.add(Integer.toString(loop.size()));
      }
    }
    out.outdent();
    out.add("};");
    out.add("static long " + entry + "_sizes[] = " + sizes + ";");
    List<Integer> versions = choice.versions();
    if (!versions.isEmpty()) {
      out.add("static const int " + entry + "_fixed[] = " + numbers(versions) + ";");
    }
    out.open("__extension__ static struct " + prefix + "tiling " + entry + "_tiling =");
    out.addVerbatim("  \"" + choice.fingerprint() + "\",");
    out.addVerbatim("  " + Spelling.string(where.file()) + ", " + Spelling.string(function) + ",");
    out.add(where.line() + ", " + count + ", " + entry + "_loops,");
    out.add(versions.size() + ", " + (versions.isEmpty() ? "0" : entry + "_fixed") + ", 0,");
    out.add(entry + "_nests, " + entry + "_sizes, 0");
    out.outdent();
    out.add("};");
    out.addVerbatim("");
    out.open("static __attribute__((__constructor__)) void " + entry + "_prepare(void)");
    out.add(prefix + "take_sizes(&" + entry + "_tiling);");
    out.close();
  }

  private static String numbers(List<Integer> numbers) {
    return numbers.toString().replace('[', '{').replace(']', '}');
  }
}
