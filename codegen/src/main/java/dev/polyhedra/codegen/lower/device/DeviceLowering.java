package dev.polyhedra.codegen.lower.device;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.MappedKernel;
import dev.polyhedra.codegen.gpu.Mapping;
import dev.polyhedra.codegen.gpu.promote.Promotions;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.lower.loops.Setting;
import dev.polyhedra.codegen.lower.rewrite.Outliner;
import dev.polyhedra.codegen.lower.storage.Allocation;
import dev.polyhedra.codegen.lower.storage.Lifetime;
import dev.polyhedra.codegen.lower.storage.Placement;
import dev.polyhedra.codegen.lower.storage.Temporaries;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns a mapping into kernels, and the host's loops that launch them. */
final class DeviceLowering implements UniformLoops.Marks {
  private final Mapping mapping;
  private final Scop scop;
  private final Values values;
  private final Arithmetic arithmetic;
  private final Temporaries temporaries;
  private final Outliner outliner;
  private final List<GpuKernel> kernels = new ArrayList<>();

  private DeviceLowering(String name, Mapping mapping, Values values, Arithmetic arithmetic) {
    this.mapping = mapping;
    this.scop = mapping.scop();
    this.values = values;
    this.arithmetic = arithmetic;
    this.temporaries = new Temporaries(scop, mapping.byThread());
    this.outliner = new Outliner(name, Set.of());
  }

  /**
   * Lowers a mapping, and places its temporaries.
   *
   * @param name the start of the kernels' names
   * @param values has the device's storage for all other arrays
   * @param arithmetic defines the parameters
   * @throws OverflowException if their limits are too wide
   */
  static DeviceCode lower(String name, Mapping mapping, Values values, Arithmetic arithmetic) {
    return new DeviceLowering(name, mapping, values, arithmetic).code();
  }

  private DeviceCode code() {
    placement(new ArrayList<>()).placePrivates(temporaries);
    List<Allocation> buffers = new ArrayList<>();
    List<List<Stmt>> setups = new ArrayList<>();
    for (Temporaries.Shared temporary : temporaries.shared()) {
      List<Stmt> setup = new ArrayList<>();
      int sector = Pitches.SECTOR_BYTES / temporary.array().element().bytes();
      buffers.add(placement(setup).inBuffer(coalesced(temporary), sector));
      setups.add(setup);
    }
    Schedule schedule = mapping.schedule();
    IntegerSet known = scop.context().withoutFloors().simpleHull();
    List<Stmt> host =
        new UniformLoops(arithmetic, this)
            .lower(schedule.root(), Level.root(schedule.domain()), known);

    // A temporary that is promoted wherever it is used needs no buffer after all.
    List<Variable> passed = Outliner.freeVariables(host);
    List<Allocation> needed = new ArrayList<>();
    List<Stmt> setup = new ArrayList<>();
    for (int k = 0; k < buffers.size(); k++) {
      if (passed.contains(buffers.get(k).pointer())) {
        needed.add(buffers.get(k));
        setup.addAll(setups.get(k));
      }
    }
    return new DeviceCode(kernels, setup, needed, host);
  }

  private Placement placement(List<Stmt> code) {
    return new Placement(
        scop, values, arithmetic, new Guard(scop.context(), arithmetic, code), code);
  }

  /** Lays a temporary out so that the threads along x of its deepest user are neighbours in it. */
  private Temporaries.Shared coalesced(Temporaries.Shared temporary) {
    List<Integer> kept = new ArrayList<>(temporary.kept());
    int deepest = -1;
    for (MappedKernel kernel : mapping.kernels()) {
      Member x = kernel.blocks().get(kernel.blocks().size() - 1);
      for (String name : kernel.statements()) {
        Statement statement = scop.statement(name);
        int depth = statement.domain().dimensions();
        for (Access access : statement.accesses()) {
          if (depth > deepest && access.array().name().equals(temporary.array().name())) {
            deepest = depth;
            moveLast(kept, access.subscripts(), x.value(name), depth);
          }
        }
      }
    }
    return new Temporaries.Shared(temporary.array(), kept);
  }

  private static void moveLast(List<Integer> kept, List<Affine> subscripts, Affine x, int depth) {
    for (int k = kept.size() - 1; k >= 0; k--) {
      for (int d = 0; d < depth; d++) {
        if (x.involves(d) && subscripts.get(kept.get(k)).involves(d)) {
          kept.add(kept.remove(k));
          return;
        }
      }
    }
  }

  /** The host's marks are those of the kernels, which come in their order. */
  @Override
  public List<Stmt> lower(Mark mark, Level level, IntegerSet known) {
    MappedKernel kernel = mapping.kernels().get(kernels.size());
    // Promotion is optional, so it must leave most of the budget to what is not.
    long steps = Meter.current().remaining() / 4;
    Promotions promotions =
        Promotions.choose(scop, kernel, level.inside(kernel.blocks()), orders(), steps);
    Stmt launch =
        new KernelLowering(
                new Setting(scop, values, arithmetic, outliner),
                kernel,
                promotions,
                privates(kernel))
            .launch(level, known);
    kernels.add(
        new GpuKernel(
            outliner.functions().get(kernels.size()), kernel.shape(), promotions.residentBlocks()));
    return List.of(launch);
  }

  /**
   * Returns the order of the dimensions of each array in global memory. Dropped ones come first.
   */
  private Map<String, List<Integer>> orders() {
    Map<String, List<Integer>> orders = new HashMap<>();
    for (ScopArray array : scop.arrays()) {
      List<Integer> order = new ArrayList<>();
      for (int d = 0; d < array.tuple().size(); d++) {
        order.add(d);
      }
      order.sort(Comparator.comparingInt(values.storage(array).kept()::indexOf));
      orders.put(array.name(), order);
    }
    for (Temporaries.Private temporary : temporaries.privates()) {
      orders.remove(temporary.array().name());
    }
    return orders;
  }

  /** Returns the declarations of the private temporaries that a kernel uses. */
  private List<Stmt> privates(MappedKernel kernel) {
    Set<String> labels = new LinkedHashSet<>();
    for (String name : kernel.statements()) {
      for (Access access : scop.statement(name).accesses()) {
        labels.add(Lifetime.label(access.array()));
      }
    }
    List<Stmt> declarations = new ArrayList<>();
    for (String label : labels) {
      declarations.addAll(values.declarationsAt(label));
    }
    return declarations;
  }
}
