package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.evaluate;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.gpu.KernelCost;
import dev.polyhedra.codegen.gpu.MappedKernel;
import dev.polyhedra.codegen.gpu.Mapping;
import dev.polyhedra.codegen.gpu.transfer.Transfer;
import dev.polyhedra.codegen.lower.entry.Entry;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.Gaps;
import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.lower.region.Alternatives;
import dev.polyhedra.codegen.lower.region.Offload;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.rewrite.Outliner;
import dev.polyhedra.codegen.lower.storage.Allocation;
import dev.polyhedra.codegen.lower.storage.Storage;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns a mapping for a GPU into a {@link Region}. Its entry tests the guard, tells {@code gpu.c}
 * what the kernels cost and which elements they need and write, and launches them if that chooses
 * the GPU. If it returns any outcome but 0, it has changed nothing.
 */
public final class OffloadLowering {
  private static final String WORTHWHILE = "the GPU is available and faster";

  private final Entry entry;
  private final Mapping mapping;
  private final Visit visit;
  private final Pitches pitches;

  /** What the entry says of the kernels and arrays, before anything is decided. */
  private final List<Stmt> descriptions = new ArrayList<>();

  /** The scans of the elements to copy. */
  private final List<Stmt> copies = new ArrayList<>();

  /** The declarations of the pointers into the device, and then the launches. */
  private final List<Stmt> launches = new ArrayList<>();

  private int arrays;

  private OffloadLowering(Entry entry, Mapping mapping, String name) {
    this.entry = entry;
    this.mapping = mapping;
    this.visit = new Visit(name);
    this.pitches = new Pitches(entry);
  }

  /**
   * Lowers a mapping.
   *
   * @param name the name of the entry, and the start of the other functions' names
   * @param printer gives the PTX of some kernels
   * @param onCpu the region of that name to run when the GPU is not used, if there is one
   * @param preferred whether to use the GPU without weighing it against the CPU
   * @throws OverflowException if no useful limit on the parameters makes the arithmetic fit
   */
  public static Region lower(
      String name,
      Mapping mapping,
      List<Transfer> transfers,
      Function<List<GpuKernel>, String> printer,
      @Nullable Region onCpu,
      boolean preferred) {
    Region onGpu =
        Entry.withinLimits(
            mapping.scop(),
            entry ->
                new OffloadLowering(entry, mapping, name)
                    .region(name, transfers, printer, preferred));
    return onCpu == null ? onGpu : Alternatives.inTurn(onGpu, onCpu);
  }

  private Region region(
      String name,
      List<Transfer> transfers,
      Function<List<GpuKernel>, String> printer,
      boolean preferred) {
    declineIf(new Expr.Not(visit.isWanted(describeKernels())));
    entry.requireAssumptions();
    Gaps.requireShort(mapping.schedule(), entry.guard, entry.arithmetic);
    for (Transfer transfer : transfers) {
      place(transfer);
    }
    DeviceCode device =
        DeviceLowering.lower(name + "_gpu", mapping, entry.values, entry.arithmetic);
    entry.code.addAll(device.setup());
    for (Allocation buffer : device.buffers()) {
      Expr nowhere = Expr.integer(Type.POINTER, 0);
      Expr index = describe(nowhere, Expr.integer(Type.I128, 0), buffer.bytes(), 1, 0);
      point(buffer.pointer(), visit.ask(Type.POINTER, "address", index));
    }
    launches.addAll(visit.statements(device.host()));

    Outliner outliner = new Outliner(name + "_host", Set.of());
    Stmt list = evaluate(outliner.part(copies));
    Stmt launch = evaluate(outliner.part(launches));
    declineIf(visit.open(entry.code));
    entry.code.addAll(descriptions);
    Stmt run = when(visit.ask(Type.BOOL, "start"), List.of(launch));
    entry.code.add(when(visit.ask(Type.BOOL, "promising"), List.of(list, run)));
    declineIf(new Expr.Not(visit.ask(Type.BOOL, "finish")));

    IrFunction host =
        new IrFunction(
            name, Outliner.freeVariables(device.host()), Type.VOID, device.host(), Position.NONE);
    Offload offload =
        new Offload(device.kernels(), printer.apply(device.kernels()), host, arrays, preferred);
    return entry.finish(name, outliner.functions(), Choice.NONE).with(offload);
  }

  private void declineIf(Expr condition) {
    entry.guard.refuseIf(condition, WORTHWHILE, List.of());
  }

  /** Describes the cost of each kernel, and returns the operations of all. */
  private Expr describeKernels() {
    Arithmetic arithmetic = entry.arithmetic;
    List<List<Affine>> operations = new ArrayList<>();
    for (MappedKernel kernel : mapping.kernels()) {
      KernelCost cost = kernel.cost();
      operations.addAll(cost.operations());
      descriptions.add(
          visit.tell(
              "cost",
              arithmetic.estimate(cost.operations()),
              arithmetic.estimate(cost.launches()),
              arithmetic.estimate(cost.threads()),
              arithmetic.estimate(cost.bytes())));
    }
    return arithmetic.estimate(operations);
  }

  /** Gives an array of the program's a place on the device, and lists what is to be copied. */
  private void place(Transfer transfer) {
    ScopArray array = transfer.array();
    if (!array.layout().rows()) {
      Expr unordered = entry.spread(array).mayDescend(array.element().bytes());
      entry.guard.refuseIf(unordered, "the rows of " + array.variable() + " follow each other");
    }
    Guard.Span span = entry.span(array);
    Expr accessed = entry.guard.contains(transfer.accessed());
    Expr end =
        accessed.equals(Expr.Int.TRUE)
            ? span.end()
            : new Expr.Select(accessed, span.end(), span.begin());
    Expr host = new Expr.Read(entry.values.base(array));
    int trips = (transfer.needed() == null ? 0 : 1) + (transfer.written() == null ? 0 : 1);
    Expr index = describe(host, span.begin(), end, array.element().bytes(), trips);
    Integer column = mapping.alignment().columns().get(array.name());
    if (column != null) {
      descriptions.add(visit.tell("align", index, number(column)));
    }
    List<Expr> rows = padded(array, index);
    Storage values = onDevice(array, visit.ask(Type.POINTER, "address", index), rows);
    if (transfer.flags() != null) {
      descriptions.add(visit.tell("flag", index));
      onDevice(transfer.flags(), visit.ask(Type.POINTER, "flags", index), rows);
    }
    List<Stmt> scans = new ArrayList<>(scan(transfer.needed(), "needs", index, values));
    scans.addAll(scan(transfer.written(), "writes", index, values));
    copies.addAll(accessed.equals(Expr.Int.TRUE) ? scans : List.of(when(accessed, scans)));
  }

  /** Returns the extents of declared rows on the device, or none if it has the host's layout. */
  private List<Expr> padded(ScopArray array, Expr index) {
    Layout layout = array.layout();
    List<Expr> rows = new ArrayList<>();
    if (layout.rows() && layout.offset().equals(Affine.ZERO) && !layout.rowExtents().isEmpty()) {
      for (Affine extent : layout.rowExtents()) {
        rows.add(entry.arithmetic.of(extent));
      }
      int last = rows.size() - 1;
      Expr pitch = pitches.of(layout.rowExtents().get(last), array.element());
      descriptions.add(visit.tell("pitch", index, rows.get(last), pitch));
      rows.set(last, pitch);
    }
    return rows;
  }

  /** Describes the next array of the device, and returns its index. */
  private Expr describe(Expr host, Expr begin, Expr end, int unit, int trips) {
    Expr index = Expr.integer(Type.I32, arrays++);
    descriptions.add(
        visit.tell(
            "array",
            index,
            host,
            begin,
            end,
            Expr.integer(Type.I32, unit),
            Expr.integer(Type.I32, trips)));
    return index;
  }

  private Storage onDevice(ScopArray array, Expr address, List<Expr> rows) {
    Variable pointer = Variable.local(array.variable().name(), Type.POINTER);
    point(pointer, address);
    Expr base = new Expr.Read(pointer);
    Storage storage =
        rows.isEmpty()
            ? Storage.of(base, array, entry.arithmetic)
            : Storage.whole(base, array, rows);
    entry.values.place(array, storage);
    return storage;
  }

  private void point(Variable pointer, Expr address) {
    define(pointer, address, launches);
  }

  private List<Stmt> scan(@Nullable LoopNode elements, String step, Expr index, Storage storage) {
    ElementLists.Lister lister =
        (first, last, pitch) -> visit.tell(step, index, first, last, pitch);
    return elements == null
        ? List.of()
        : ElementLists.lower(mapping.scop(), entry.arithmetic, elements, storage, lister);
  }
}
