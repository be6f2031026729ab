package dev.polyhedra.core.transform;

import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.transform.Part.Loop;
import dev.polyhedra.core.transform.Part.Run;
import dev.polyhedra.core.yaml.tree.TreeWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Prints parts: a line for each loop, and one for each statement with the counters around it. */
final class OutlinePrinter {
  private final UnionSet domain;
  private final StringBuilder text = new StringBuilder();

  private OutlinePrinter(UnionSet domain) {
    this.domain = domain;
  }

  static String print(List<Part> parts, UnionSet domain) {
    OutlinePrinter printer = new OutlinePrinter(domain);
    printer.print(parts, List.of());
    return printer.text.toString();
  }

  private void print(List<Part> parts, List<Loop> outer) {
    for (Part part : parts) {
      text.append("  ".repeat(outer.size()));
      if (part instanceof Loop loop) {
        heading(loop);
        print(loop.body(), Site.plus(outer, loop));
      } else if (part instanceof Run run) {
        statement(run, outer);
      }
    }
  }

  private void heading(Loop loop) {
    text.append(loop.isParallelised() ? "parallel " : "")
        .append(loop.isFront() ? "wavefront " : "");
    text.append(loop.member().kind() == LoopKind.UNROLL ? "unrolled for " : "for ");
    text.append(loop.name()).append(loop.unrolling() > 1 ? " unrolled by " + loop.unrolling() : "");
    Tiling tiling = loop.tiling();
    text.append(tiling != null && tiling.separatesFull() ? " with full tiles apart\n" : "\n");
  }

  private void statement(Run run, List<Loop> outer) {
    List<String> names = TreeWriter.dimensions(domain.in(run.filter().tuple()).tuple(), Set.of());
    List<String> time = new ArrayList<>();
    for (int k = 0; k < outer.size(); k++) {
      String counter = counter(outer.get(k), run, names);
      if (k > 0 && outer.get(k - 1).isFront()) {
        counter = time.set(k - 1, time.get(k - 1) + " + " + counter);
      }
      time.add(counter);
    }
    text.append(run.statement() + names + " at " + time);
    text.append(run.filter().isPlainlyUniverse() ? "" : " in " + run.filter()).append('\n');
  }

  private static String counter(Loop loop, Run run, List<String> names) {
    String value = loop.member().value(run.statement()).toString(names);
    Tiling tiling = loop.tiling();
    if (tiling == null || !loop.isSymbolic()) {
      return value;
    }
    return "floor(" + (value.contains(" ") ? "(" + value + ")" : value) + "/" + tiling.size() + ")";
  }
}
