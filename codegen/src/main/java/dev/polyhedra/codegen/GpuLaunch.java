package dev.polyhedra.codegen;

import dev.polyhedra.codegen.lower.region.Offload;
import dev.polyhedra.codegen.print.ptx.PtxPrinter;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How the host launches a kernel of a PTX module. Expressions are in the text form of the IR, over
 * the region's sizes and the counters of the host's loops, which {@link RegionReport#details}
 * shows. Immutable.
 */
public final class GpuLaunch {
  /** A parameter of a kernel. */
  public static final class Parameter {
    private final Expr argument;

    private Parameter(Expr argument) {
      this.argument = argument;
    }

    /**
     * Returns a type such as {@code i64} or {@code f32}. A {@code ptr} is the address on the device
     * of an array's element 0, where rows of 64 bytes or more are padded to a multiple of 32 bytes.
     */
    public String type() {
      return argument.type().toString();
    }

    /** Returns what is passed. */
    public String argument() {
      return ExprPrinter.full().print(argument);
    }
  }

  private final GpuKernel kernel;
  private final List<Parameter> parameters = new ArrayList<>();
  private final Stmt.Launch launch;

  private GpuLaunch(Stmt.Launch launch, GpuKernel kernel) {
    this.launch = launch;
    this.kernel = kernel;
    for (Expr argument : launch.call().arguments()) {
      parameters.add(new Parameter(argument));
    }
  }

  static List<GpuLaunch> of(Offload offload) {
    Map<String, GpuKernel> kernels = new HashMap<>();
    for (GpuKernel kernel : offload.kernels()) {
      kernels.put(kernel.function().name(), kernel);
    }
    List<GpuLaunch> launches = new ArrayList<>();
    for (Stmt statement : Nodes.statements(offload.launches().body())) {
      if (statement instanceof Stmt.Launch launch) {
        launches.add(
            new GpuLaunch(launch, Objects.requireNonNull(kernels.get(launch.call().function()))));
      }
    }
    return List.copyOf(launches);
  }

  /** Returns the name of the kernel's entry in the module. */
  public String kernel() {
    return kernel.function().name();
  }

  /** Returns what it takes, in order. */
  public List<Parameter> parameters() {
    return List.copyOf(parameters);
  }

  /**
   * Returns the blocks along x, y and z. Nothing is launched unless all are positive, and any
   * smaller grid does the same work.
   */
  public List<String> grid() {
    List<String> grid = new ArrayList<>();
    for (Expr blocks : launch.blocks()) {
      grid.add(ExprPrinter.full().print(blocks).replace("_i64", ""));
    }
    return List.copyOf(grid);
  }

  /** Returns the threads of a block along x, y and z, which must be exactly these. */
  public List<Integer> block() {
    return List.of(launch.block().x(), launch.block().y(), launch.block().z());
  }

  /** Returns the shared memory that the kernel declares. A launch asks for no more. */
  public int sharedBytes() {
    return PtxPrinter.sharedBytes(kernel);
  }

  @Override
  public String toString() {
    return kernel();
  }
}
