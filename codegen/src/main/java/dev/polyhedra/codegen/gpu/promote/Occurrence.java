package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.MappedKernel;
import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instances of a statement that reach one leaf of a tree, as seen from a <em>scope</em>: a node
 * above that leaf, for one value of each loop outside.
 *
 * @param instances those of the scope, with the outer loops' values as parameters
 * @param inThread those of one thread, with its indices as parameters too
 * @param outer the members above the scope
 * @param inner the way from the scope to the leaf
 */
record Occurrence(
    Statement statement,
    IntegerSet instances,
    IntegerSet inThread,
    List<Step> outer,
    List<Step> inner) {
  /** What a step on the way to a leaf is. */
  enum Role {
    LOOP,
    THREAD,
    UNROLLED,
    /** The choice of a child in a sequence. */
    POSITION
  }

  /** One step, whose value for the statement goes by the name of a parameter. */
  record Step(Role role, Affine value, Atom name) {
    Constraint tie() {
      return value.equalTo(Affine.of(name));
    }
  }

  /** Returns the occurrences below a node of a kernel's body, in the order of the tree. */
  static List<Occurrence> below(ScheduleNode node, Level level, Scop scop) {
    List<Occurrence> occurrences = new ArrayList<>();
    for (IntegerSet instances : level.instances()) {
      String name = instances.tuple().name();
      List<Step> outer = new ArrayList<>();
      for (Member member : level.members()) {
        outer.add(step(Role.LOOP, member.value(name), Level.member(outer.size())));
      }
      new Occurrence(scop.statement(name), instances, instances, outer, List.of())
          .descend(node, occurrences);
    }
    return occurrences;
  }

  private void descend(ScheduleNode node, List<Occurrence> occurrences) {
    if (node instanceof Sequence sequence) {
      for (int c = 0; c < sequence.children().size(); c++) {
        then(Role.POSITION, Affine.constant(c), nextName())
            .descend(sequence.children().get(c), occurrences);
      }
    } else if (node instanceof Filter filter) {
      IntegerSet wanted = filter.instances().in(instances.tuple());
      if (!wanted.isPlainlyEmpty()) {
        within(wanted).descend(filter.child(), occurrences);
      }
    } else if (node instanceof Mark mark) {
      if (mark.label().equals(MappedKernel.PHASE) && mark.child() instanceof Band threads) {
        among(threads.members()).descend(threads.child(), occurrences);
      } else {
        descend(mark.child(), occurrences);
      }
    } else if (node instanceof Band band) {
      Occurrence occurrence = this;
      for (Member member : band.members()) {
        Affine value = member.value(statement.name());
        occurrence =
            member.kind() == LoopKind.UNROLL
                ? occurrence.then(
                    Role.UNROLLED,
                    value,
                    RegisterTile.parameter(occurrence.steps(Role.UNROLLED).size()))
                : occurrence.then(Role.LOOP, value, occurrence.nextName());
      }
      occurrence.descend(band.child(), occurrences);
    } else if (node instanceof Leaf) {
      occurrences.add(this);
    } else {
      throw new IllegalArgumentException("a kernel cannot hold " + node.getClass().getSimpleName());
    }
  }

  private Occurrence among(List<Member> threads) {
    Occurrence occurrence = this;
    for (int axis = 0; axis < threads.size(); axis++) {
      Affine value = threads.get(threads.size() - 1 - axis).value(statement.name());
      occurrence = occurrence.then(Role.THREAD, value, Level.thread(axis));
    }
    return occurrence;
  }

  private Occurrence within(IntegerSet wanted) {
    return wanted.isPlainlyUniverse()
        ? this
        : new Occurrence(
            statement, instances.intersect(wanted), inThread.intersect(wanted), outer, inner);
  }

  private Occurrence then(Role role, Affine value, String name) {
    List<Step> longer = new ArrayList<>(inner);
    longer.add(step(role, value, name));
    IntegerSet own =
        role == Role.THREAD ? inThread.where(value.equalTo(Affine.parameter(name))) : inThread;
    return new Occurrence(statement, instances, own, outer, longer);
  }

  private String nextName() {
    return Level.member(outer.size() + inner.size());
  }

  private static Step step(Role role, Affine value, String name) {
    return new Step(role, value, new Atom.Parameter(name));
  }

  /** Returns the inner steps that have a role. */
  List<Step> steps(Role role) {
    List<Step> steps = new ArrayList<>();
    for (Step step : inner) {
      if (step.role == role) {
        steps.add(step);
      }
    }
    return steps;
  }

  /** Returns coordinates in the outer steps, and then in the inner ones that have some roles. */
  Coordinates coordinates(Role... roles) {
    List<Step> steps = new ArrayList<>(outer);
    for (Role role : roles) {
      steps.addAll(steps(role));
    }
    return solve(steps);
  }

  /** Returns coordinates that give the corner of the scope's tile, or of one some steps inside. */
  Coordinates corner(int deeper) {
    List<Step> steps = new ArrayList<>(outer);
    steps.addAll(inner.subList(0, deeper));
    Coordinates coordinates = solve(steps);
    for (Step step : steps) {
      coordinates.dropRemainders(step.value);
    }
    return pinned(coordinates);
  }

  /**
   * Adds the dimensions that have one value without a step of their own, such as a pivot's column.
   */
  private Coordinates pinned(Coordinates coordinates) {
    List<List<Constraint>> pieces = instances.constraints();
    if (pieces.size() == 1) {
      for (Constraint constraint : pieces.get(0)) {
        List<Atom> unknowns = new ArrayList<>(constraint.expression().atoms());
        unknowns.removeIf(atom -> atom instanceof Atom.Parameter);
        if (constraint.isEquality() && unknowns.size() == 1) {
          coordinates.equate(constraint.expression(), Affine.ZERO);
        }
      }
    }
    return coordinates;
  }

  private static Coordinates solve(List<Step> steps) {
    Coordinates coordinates = new Coordinates();
    for (Step step : steps) {
      coordinates.equate(step.value, Affine.of(step.name));
    }
    return coordinates;
  }

  /** Returns the window around the values of some expressions in the scope, if there is one. */
  @Nullable Window window(IntegerSet among, List<Affine> values) {
    Coordinates corner = corner(0);
    List<Window.Side> sides = new ArrayList<>();
    for (Affine value : values) {
      Window.Side side = side(among, value, Coordinates.knownTerms(corner.express(value)), 1);
      if (side == null) {
        return null;
      }
      sides.add(side);
    }
    return new Window(sides);
  }

  /**
   * Returns the side around the values of an expression for some of the instances. If these nearly
   * fill their tile, as 100 do of 128, it is the tile's: that can be packed, and needs no guards.
   */
  Window.@Nullable Side side(IntegerSet among, Affine value, Affine corner, long step) {
    Window.Side side = Window.Side.around(among, value, corner, step);
    if (side == null || Long.bitCount(side.extent()) == 1) {
      return side;
    }
    List<Constraint> tile = new ArrayList<>();
    for (Step fixed : outer) {
      tile.add(fixed.tie());
    }
    for (Step thread : steps(Role.THREAD)) {
      tile.add(thread.tie());
    }
    Window.Side whole = Window.Side.around(IntegerSet.of(among.tuple(), tile), value, corner, step);
    return whole != null && whole.span() < 2 * side.span() ? whole : side;
  }

  /** Returns about how many instances the scope has. */
  long volume() {
    Window window = window(instances, Accesses.dimensions(0, instances.dimensions()));
    return window == null ? Window.VAST : window.volume();
  }

  /** Returns whether a thread runs the statement in a loop that is not unrolled. */
  boolean loops() {
    Coordinates coordinates = pinned(coordinates(Role.THREAD, Role.UNROLLED));
    for (Affine dimension : Accesses.dimensions(0, instances.dimensions())) {
      if (Coordinates.varies(coordinates.express(dimension))) {
        return true;
      }
    }
    return false;
  }
}
