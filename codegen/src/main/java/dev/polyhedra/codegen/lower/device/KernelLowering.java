package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.ONE;
import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.plus;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.MappedKernel;
import dev.polyhedra.codegen.gpu.promote.Promotions;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.loops.Setting;
import dev.polyhedra.codegen.lower.rewrite.Outliner;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Lowers one kernel and its launch. Each block steps through the tiles by the size of the grid, so
 * a grid that is cut down to the device's limits does the same work.
 */
final class KernelLowering implements UniformLoops.Marks {
  private static final int AXES = 3;

  private final MappedKernel kernel;
  private final Arithmetic arithmetic;
  private final Outliner outliner;
  private final UniformLoops uniform;
  private final Staging staging;
  private final PhaseLowering phases;
  private final List<Stmt> privates;

  /** {@code privates} declares the temporaries of which each thread has its own. */
  KernelLowering(Setting setting, MappedKernel kernel, Promotions promotions, List<Stmt> privates) {
    this.kernel = kernel;
    this.privates = privates;
    this.arithmetic = setting.arithmetic();
    this.outliner = setting.outliner();
    this.uniform = new UniformLoops(arithmetic, this);
    this.staging = new Staging(kernel, promotions, setting.values(), arithmetic);
    this.phases = new PhaseLowering(setting, kernel.shape(), staging);
  }

  /** Outlines the kernel, and returns its launch at the level of its mark. */
  Stmt launch(Level level, IntegerSet known) {
    List<Stmt> code = new ArrayList<>(privates);
    for (int axis = 0; axis < AXES; axis++) {
      Variable index = Variable.local("t" + "xyz".charAt(axis), Type.I64);
      arithmetic.define(Level.thread(axis), index, BigInteger.valueOf(kernel.shape().along(axis)));
      define(index, new Expr.Grid(Expr.Grid.Kind.THREAD, axis), code);
    }
    List<Expr> grid = new ArrayList<>(Collections.nCopies(AXES, ONE));
    for (int count = 1; count <= kernel.blocks().size(); count++) {
      Level inside = level.inside(kernel.blocks().subList(0, count));
      grid.set(kernel.blocks().size() - count, uniform.width(inside, level.depth(), known));
    }
    List<Stmt> body = tiles(kernel.blocks(), level, known);
    code.addAll(staging.declarations());
    code.addAll(body);
    return new Stmt.Launch(outliner.part(code), grid, kernel.shape(), Origin.NONE);
  }

  /** Returns the loops in which a block steps through its tiles, for the members still to come. */
  private List<Stmt> tiles(List<Member> blocks, Level level, IntegerSet known) {
    if (blocks.isEmpty()) {
      return uniform.lower(staging.body(), level, known);
    }
    int axis = blocks.size() - 1;
    Level inside = level.inside(blocks.subList(0, 1));
    UniformLoops.Range range = uniform.range(inside, known);
    Expr first = plus(range.low(), new Expr.Grid(Expr.Grid.Kind.BLOCK, axis));
    Expr step = new Expr.Grid(Expr.Grid.Kind.BLOCKS, axis);
    List<Stmt> body = tiles(blocks.subList(1, axis + 1), inside, known.intersect(range.facts()));
    return List.of(
        new Stmt.StridedFor(range.counter(), first, range.high(), step, body, Origin.NONE));
  }

  @Override
  public List<Stmt> lower(Mark mark, Level level, IntegerSet known) {
    if (!mark.label().equals(MappedKernel.PHASE)) {
      return staging.lower(mark, level, known, () -> uniform.lower(mark.child(), level, known));
    }
    List<Stmt> code = new ArrayList<>();
    List<Stmt> phase = phases.lower((Band) mark.child(), staging.widened(level), known);
    code.add(block(phase));
    if (kernel.threadsInteract()) {
      code.add(new Stmt.Barrier(Origin.NONE));
    }
    return code;
  }
}
