package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.codegen.plan.TileLoop;
import dev.polyhedra.frontend.ir.Position;
import java.util.List;
import java.util.StringJoiner;

/** Prints what {@code sizes.c} and the tuner know of a region whose tile sizes are open. */
final class TilingTables {
  private TilingTables() {}

  /** Prints the tables, after that of the region's nests, of which the first is at a position. */
  static void print(
      String prefix, String entry, Choice choice, String function, Position where, Lines out) {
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
