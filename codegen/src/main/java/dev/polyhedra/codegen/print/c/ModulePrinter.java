package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.lower.region.Offload;
import dev.polyhedra.frontend.ir.BlockShape;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Variable;
import java.util.List;
import java.util.Locale;

/**
 * Prints a region's kernels as the tables that {@code gpu.c} reads, with a function to launch each.
 */
final class ModulePrinter {
  private final String prefix;
  private final Lines out;

  ModulePrinter(String prefix, Lines out) {
    this.prefix = prefix;
    this.out = out;
  }

  /** Prints the module of a region, whose table of nests has been printed. */
  void print(String entry, Offload offload) {
    out.addVerbatim("");
    out.add("__extension__ static const char " + entry + "_ptx[] =");
    for (String line : offload.ptx().split("\n", -1)) {
      if (!line.isBlank()) {
        String literal = Spelling.string(line.replace('\t', ' '));
        out.addVerbatim("  " + literal.substring(0, literal.length() - 1) + "\\n\"");
      }
    }
    out.addVerbatim("  ;");
    out.addVerbatim("");
    tables(entry, offload);
    for (int k = 0; k < offload.kernels().size(); k++) {
      out.addVerbatim("");
      launcher(offload.kernels().get(k).function(), k);
    }
  }

  private void tables(String entry, Offload offload) {
    out.open("static void *" + Offload.module(entry) + "(void)");
    out.open("static struct " + prefix + "kernel kernels[] =");
    for (GpuKernel kernel : offload.kernels()) {
      String name = Spelling.string(kernel.function().name());
      BlockShape block = kernel.block();
      out.addVerbatim(
          "    {" + name + ", {" + block.x() + ", " + block.y() + ", " + block.z() + "}, 0},");
    }
    out.outdent();
    out.add("};");
    String tables = entry + "_ptx, " + entry + "_nests, kernels, ";
    String numbers =
        offload.kernels().size() + ", " + offload.arrays() + ", " + (offload.preferred() ? 1 : 0);
    out.add("static struct " + prefix + "module module = {" + tables + numbers + ", 0, 0, {0}};");
    out.add("return &module;");
    out.close();
  }

  /** The driver takes the address of each argument. */
  private void launcher(IrFunction kernel, int index) {
    List<Variable> parameters = kernel.parameters();
    StringBuilder list = new StringBuilder("void *gpu, long x, long y, long z");
    for (int p = 0; p < parameters.size(); p++) {
      list.append(", ").append(Spelling.declaration(parameters.get(p).type(), "p" + p));
    }
    out.open(prefix.toUpperCase(Locale.ROOT) + "HELPER int " + kernel.name() + "(" + list + ")");
    out.add("void *arguments[" + Math.max(1, parameters.size()) + "] = {0};");
    for (int p = 0; p < parameters.size(); p++) {
      out.add("arguments[" + p + "] = &p" + p + ";");
    }
    out.add("return " + prefix + "gpu_launch(gpu, " + index + ", x, y, z, arguments);");
    out.close();
  }
}
