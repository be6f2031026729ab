package dev.polyhedra.codegen;

import dev.polyhedra.codegen.gpu.Mapper;
import dev.polyhedra.codegen.gpu.Mapping;
import dev.polyhedra.codegen.gpu.transfer.Traffic;
import dev.polyhedra.codegen.gpu.transfer.Transfer;
import dev.polyhedra.codegen.lower.device.OffloadLowering;
import dev.polyhedra.codegen.lower.region.Offload;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.optimiser.Variant;
import dev.polyhedra.codegen.print.ptx.PtxPrinter;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.legality.Legality;
import dev.polyhedra.frontend.ir.BlockShape;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.IrPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Takes one SCoP to a GPU, as an alternative to whatever has been made of it for the CPU. */
final class GpuPipeline {
  /** The code of a region in which nothing can run in parallel. */
  static final String SERIAL = "gpu-serial";

  private final Attempt onCpu;
  private final Scop scop;
  private final Options options;
  private final Details details;
  private final Phases phases;

  private GpuPipeline(Attempt onCpu, Options options, Details details) {
    this.onCpu = onCpu;
    this.scop = onCpu.scop();
    this.options = options;
    this.details = details;
    this.phases = new Phases(options.budget());
  }

  /**
   * Returns the attempt with code for a GPU, or with the reason why there is none. Never throws.
   */
  static Attempt run(
      Attempt onCpu, Dependences dependences, String name, Options options, Details details) {
    GpuPipeline pipeline = new GpuPipeline(onCpu, options, details);
    try {
      return pipeline.offload(dependences, name);
    } catch (RuntimeException | StackOverflowError e) {
      Reason reason = pipeline.phases.explain(e, Position.NONE);
      return pipeline.refused(Position.NONE, reason.code(), reason.message(), reason.remedy());
    }
  }

  static PtxPrinter printer(Options options) {
    return new PtxPrinter(options.architecture(), options.contraction(), options.approximateMath());
  }

  private Attempt offload(Dependences original, String name) {
    PtxPrinter printer = printer(options);
    List<Stmt> bodies = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      bodies.addAll(statement.body());
    }
    Optional<PtxPrinter.Obstacle> obstacle = printer.obstacle(bodies);
    if (obstacle.isPresent()) {
      return refused(obstacle.get());
    }
    for (Statement statement : scop.statements()) {
      if (statement.isIrregular()) {
        String message = "a subscript or an inner loop is not affine";
        return refused(statement.position(), "gpu-unsupported", message, "");
      }
    }
    for (ScopArray array : scop.arrays()) {
      if (array.table() != null) {
        String message = array.variable() + " is reached through a table of pointers";
        return refused(Position.NONE, "gpu-unsupported", message, "keep the rows in one array");
      }
      if (array.layout().inElements(array.element().bytes()) == null) {
        String message = "the strides of " + array.variable() + " count bytes, not elements";
        return refused(Position.NONE, "gpu-unsupported", message, "");
      }
    }
    Traffic traffic = phases.run("the analysis of copies", () -> new Traffic(scop));
    Optional<Access> doubtful = phases.run("the analysis of copies", traffic::doubtfulRead);
    if (doubtful.isPresent()) {
      return refused(doubtful.get());
    }
    Scop onDevice = traffic.onDevice();
    Dependences dependences =
        traffic.hasFlags()
            ? phases.run("dependence analysis", () -> Variant.analyse(onDevice))
            : original;
    Optional<Mapping> found = phases.run("mapping", () -> Mapper.map(onDevice, dependences));
    if (found.isEmpty()) {
      return refused(Position.NONE, SERIAL, "no loop or wavefront can run in parallel", "");
    }
    Mapping mapping = phases.run("the legality check", () -> checked(found.get(), dependences));
    details.add("schedule on the GPU", mapping.schedule());
    List<Transfer> transfers = phases.run("the analysis of copies", traffic::transfers);
    Region region =
        phases.run(
            "lowering",
            () ->
                OffloadLowering.lower(
                    name, mapping, transfers, printer::print, onCpu.region(), options.force()));
    Offload offload = Objects.requireNonNull(region.offload());
    details.add("launches", IrPrinter.print(offload.launches()));
    String notes = mapping.notes().isEmpty() ? "" : " (" + String.join(", ", mapping.notes()) + ")";
    RegionReport report =
        onCpu.report().onGpu("mapped to the GPU" + notes, region.assumptions(), launches(offload));
    return new Attempt(scop, region, List.of(), null, report);
  }

  private Mapping checked(Mapping mapping, Dependences dependences) {
    Legality.check(mapping.schedule(), dependences, scop.context());
    return mapping;
  }

  private static List<KernelLaunch> launches(Offload offload) {
    Map<String, GpuKernel> kernels = new HashMap<>();
    for (GpuKernel kernel : offload.kernels()) {
      kernels.put(kernel.function().name(), kernel);
    }
    List<KernelLaunch> launches = new ArrayList<>();
    for (Stmt statement : Nodes.statements(offload.launches().body())) {
      if (statement instanceof Stmt.Launch launch) {
        launches.add(
            describe(launch, Objects.requireNonNull(kernels.get(launch.call().function()))));
      }
    }
    return launches;
  }

  private static KernelLaunch describe(Stmt.Launch launch, GpuKernel kernel) {
    ExprPrinter text = ExprPrinter.full();
    List<KernelLaunch.Parameter> parameters = new ArrayList<>();
    for (Expr argument : launch.call().arguments()) {
      parameters.add(new KernelLaunch.Parameter(argument.type().toString(), text.print(argument)));
    }
    List<String> grid = new ArrayList<>();
    for (Expr blocks : launch.blocks()) {
      grid.add(text.print(blocks).replace("_i64", ""));
    }
    BlockShape block = launch.block();
    return new KernelLaunch(
        kernel.function().name(),
        parameters,
        grid,
        List.of(block.x(), block.y(), block.z()),
        PtxPrinter.sharedBytes(kernel));
  }

  private Attempt refused(PtxPrinter.Obstacle obstacle) {
    return obstacle.needsApproximateMath()
        ? refused(
            obstacle.position(),
            "gpu-inexact-math",
            obstacle.description(),
            "--approximate-math allows that")
        : refused(obstacle.position(), "gpu-unsupported", obstacle.description(), "");
  }

  private Attempt refused(Access read) {
    return refused(
        scop.statement(read.relation().domainTuple().name()).position(),
        "gpu-conditional-read",
        "it depends on data which elements of "
            + read.array().variable()
            + " are read, so some may not be there to copy",
        "if all are there, read the element into a variable before the condition");
  }

  /** A culprit without a position of its own gets the region's. */
  private Attempt refused(Position culprit, String code, String message, String remedy) {
    Position where = culprit.line() > 0 ? culprit : Attempt.first(scop).position();
    Reason reason = Reason.at(where, code, "not on the GPU: " + message, remedy);
    return new Attempt(scop, onCpu.region(), onCpu.reasons(), reason, onCpu.report());
  }
}
