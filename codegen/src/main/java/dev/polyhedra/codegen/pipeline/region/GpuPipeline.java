package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.gpu.Mapper;
import dev.polyhedra.codegen.gpu.Mapping;
import dev.polyhedra.codegen.gpu.transfer.Traffic;
import dev.polyhedra.codegen.gpu.transfer.Transfer;
import dev.polyhedra.codegen.lower.device.OffloadLowering;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Cause.Code;
import dev.polyhedra.codegen.print.ptx.PtxPrinter;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.legality.Legality;
import dev.polyhedra.frontend.ir.IrPrinter;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes one SCoP to a GPU, as an alternative to whatever has been made of it for the CPU. */
final class GpuPipeline {
  private final Attempt onCpu;
  private final Scop scop;
  private final Settings settings;
  private final PtxPrinter printer;
  private final Phases phases;

  private GpuPipeline(Attempt onCpu, Settings settings, PtxPrinter printer) {
    this.onCpu = onCpu;
    this.scop = onCpu.scop();
    this.settings = settings;
    this.printer = printer;
    this.phases = new Phases(settings.budget());
  }

  /** Returns the attempt with code for a GPU, or with the cause why there is none. Never throws. */
  static Attempt run(
      Attempt onCpu, Dependences dependences, String name, Settings settings, PtxPrinter printer) {
    GpuPipeline pipeline = new GpuPipeline(onCpu, settings, printer);
    try {
      return pipeline.offload(dependences, name);
    } catch (RuntimeException | StackOverflowError e) {
      return pipeline.refused(pipeline.phases.explain(e, Position.NONE));
    }
  }

  private Attempt offload(Dependences original, String name) {
    Cause obstacle = obstacle();
    if (obstacle != null) {
      return refused(obstacle);
    }
    Traffic traffic = phases.run("the analysis of copies", () -> new Traffic(scop));
    Optional<Access> doubtful = phases.run("the analysis of copies", traffic::doubtfulRead);
    if (doubtful.isPresent()) {
      return refused(cannotBeCopied(doubtful.get()));
    }
    Scop onDevice = traffic.onDevice();
    Dependences dependences =
        traffic.hasFlags()
            ? phases.run("dependence analysis", () -> Variant.analyse(onDevice))
            : original;

    Optional<Mapping> found = phases.run("mapping", () -> Mapper.map(onDevice, dependences));
    if (found.isEmpty()) {
      return refused(
          Code.GPU_SERIAL.at(Position.NONE, "no loop or wavefront can run in parallel", ""));
    }
    Mapping mapping = found.get();
    phases.check(
        "the legality check",
        () -> Legality.check(mapping.schedule(), dependences, scop.context()));
    onCpu.details().add("schedule on the GPU", mapping.schedule());

    List<Transfer> transfers = phases.run("the analysis of copies", traffic::transfers);
    Region region =
        phases.run(
            "lowering",
            () ->
                OffloadLowering.lower(
                    name, mapping, transfers, printer::print, onCpu.region(), settings.force()));
    onCpu
        .details()
        .add("launches", IrPrinter.print(Objects.requireNonNull(region.offload()).launches()));
    return onCpu.onGpu(region, "mapped to the GPU (" + String.join(", ", mapping.notes()) + ")");
  }

  /** Returns what no kernel could do or reach, or null. */
  private @Nullable Cause obstacle() {
    List<Stmt> bodies = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      bodies.addAll(statement.body());
    }
    PtxPrinter.Obstacle code = printer.obstacle(bodies).orElse(null);
    if (code != null) {
      return code.needsApproximateMath()
          ? Code.GPU_INEXACT_MATH.at(
              code.position(), code.description(), "--approximate-math allows that")
          : Code.GPU_UNSUPPORTED.at(code.position(), code.description(), "");
    }
    for (Statement statement : scop.statements()) {
      if (statement.isIrregular()) {
        String message = "a subscript or an inner loop is not affine";
        return Code.GPU_UNSUPPORTED.at(statement.position(), message, "");
      }
    }
    for (ScopArray array : scop.arrays()) {
      if (array.table() != null) {
        String message = array.variable() + " is reached through a table of pointers";
        return Code.GPU_UNSUPPORTED.at(Position.NONE, message, "keep the rows in one array");
      }
      if (array.layout().inElements(array.element().bytes()) == null) {
        String message = "the strides of " + array.variable() + " count bytes, not elements";
        return Code.GPU_UNSUPPORTED.at(Position.NONE, message, "");
      }
    }
    return null;
  }

  private Cause cannotBeCopied(Access read) {
    return Code.GPU_CONDITIONAL_READ.at(
        scop.statement(read.relation().domainTuple().name()).position(),
        "it depends on data which elements of "
            + read.array().variable()
            + " are read, so some may not be there to copy",
        "if all are there, read the element into a variable before the condition");
  }

  /** A culprit without a position of its own gets the region's. */
  private Attempt refused(Cause cause) {
    Position where = cause.position().line() > 0 ? cause.position() : Nests.start(scop).position();
    return onCpu.notOnGpu(
        new Cause(cause.code(), where, "not on the GPU: " + cause.message(), cause.remedy()));
  }
}
