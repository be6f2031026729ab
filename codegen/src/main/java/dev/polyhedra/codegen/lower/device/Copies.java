package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.declare;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.or;
import static dev.polyhedra.frontend.ir.Build.serialLoop;
import static dev.polyhedra.frontend.ir.Build.store;
import static dev.polyhedra.frontend.ir.Build.when;
import static dev.polyhedra.frontend.ir.Build.zero;

import dev.polyhedra.codegen.gpu.promote.Promotion;
import dev.polyhedra.codegen.gpu.promote.Sweep;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.storage.Storage;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Writes the code that moves a buffer's elements from and to global memory. It touches no element
 * there that the scope itself would not.
 */
final class Copies {
  /**
   * One vector that a thread copies.
   *
   * @param digits its place in the layout
   * @param exists the conditions that the buffer has that place
   */
  private record Round(List<Affine> digits, List<Constraint> exists) {}

  private final int number;
  private final PromotedBuffer buffer;
  private final Promotion promotion;
  private final Type element;
  private final Storage global;
  private final Arithmetic arithmetic;

  /** The counters of the loops over rounds, for each digit that has one. */
  private final Map<Variable, Long> loops = new LinkedHashMap<>();

  private final List<Round> rounds = new ArrayList<>();

  /** The elements on their way in: a vector for each round. */
  private final List<Variable> carried = new ArrayList<>();

  /** {@code number} tells the buffer from the others of its kernel. */
  Copies(int number, PromotedBuffer buffer, Storage global, Arithmetic arithmetic) {
    this.number = number;
    this.buffer = buffer;
    this.promotion = buffer.promotion();
    this.element = promotion.array().element();
    this.global = global;
    this.arithmetic = arithmetic;
    addRounds(new Round(List.of(), List.of()));
    for (int e = 0; e < rounds.size() * promotion.layout().width(); e++) {
      carried.add(Variable.local(promotion.array().variable().name(), element));
    }
  }

  PromotedBuffer buffer() {
    return buffer;
  }

  private void addRounds(Round start) {
    int k = start.digits.size();
    if (k == promotion.layout().digits().size()) {
      rounds.add(start);
      return;
    }
    Sweep.Share share = promotion.sweep().shares().get(k);
    long count = promotion.layout().digits().get(k).count();
    boolean isLoop = buffer.isShared() && !promotion.sweep().isShort() && share.rounds() > 1;
    for (long r = isLoop ? share.rounds() - 1 : 0; r < share.rounds(); r++) {
      Affine round = isLoop ? counter(k, share.rounds()) : Affine.constant(r);
      Affine digit = buffer.simplified(share.first()).plus(round.times(share.threads()));
      Round longer = new Round(new ArrayList<>(start.digits), new ArrayList<>(start.exists));
      longer.digits.add(digit);
      if ((r + 1) * share.threads() > count) {
        longer.exists.add(digit.lessThan(Affine.constant(count)));
      }
      addRounds(longer);
    }
  }

  private Affine counter(int digit, long trips) {
    String name = "round " + digit + " of buffer " + number;
    Variable counter = Variable.local("round" + digit, Type.I64);
    arithmetic.define(name, counter, BigInteger.valueOf(trips));
    loops.put(counter, trips);
    return Affine.parameter(name);
  }

  /** Declares the variables in which the elements wait between a fetch and its deposit. */
  List<Stmt> declarations() {
    List<Stmt> code = new ArrayList<>();
    for (Variable variable : carried) {
      code.add(declare(variable));
    }
    return code;
  }

  /** Fills the buffer, where the parameters are known to be in a set. */
  List<Stmt> copyIn(IntegerSet known) {
    List<Stmt> code = declarations();
    code.addAll(fetch(known, Affine::of));
    code.addAll(deposit());
    return inLoops(code);
  }

  /** Loads the elements that the buffer would hold if the parameters had other values. */
  List<Stmt> fetch(IntegerSet known, Function<Atom, Affine> parameters) {
    return copy(promotion.loaded(), known, parameters, pieces -> loads(pieces, parameters));
  }

  /** Writes back what the scope may have written. */
  List<Stmt> copyOut(IntegerSet known) {
    return promotion.stored().isPlainlyEmpty()
        ? List.of()
        : inLoops(copy(promotion.stored(), known, Affine::of, this::stores));
  }

  /**
   * Copies the elements that have some indices. Where that is the whole window, as in most blocks,
   * one test takes the place of those for each element.
   *
   * @param copier makes the code, given the indices as a union of conjunctions
   */
  private List<Stmt> copy(
      IntegerSet indices,
      IntegerSet known,
      Function<Atom, Affine> parameters,
      Function<List<List<Constraint>>, List<Stmt>> copier) {
    IntegerSet all = promotion.window().allIndices().intersectParameters(known);
    List<List<Constraint>> pieces = indices.gist(all).constraints();
    List<Stmt> guarded = copier.apply(pieces);
    List<Constraint> whole = pieces.size() == 1 ? everywhere(pieces.get(0)) : List.of();
    if (whole.isEmpty() || rounds.size() == 1) {
      return guarded;
    }
    List<Stmt> unguarded = copier.apply(List.of(List.of()));
    return List.of(choose(all(whole, parameters), unguarded, guarded));
  }

  /** Returns the conditions that some hold at all indices, or none if that is not plain to see. */
  private List<Constraint> everywhere(List<Constraint> constraints) {
    List<Constraint> atCorners = new ArrayList<>();
    for (Constraint constraint : constraints) {
      Affine value = constraint.expression();
      if (constraint.isEquality() || value.involves(atom -> atom instanceof Atom.Floor)) {
        return List.of();
      }
      List<Affine> worst = new ArrayList<>();
      for (long extent : promotion.window().extents()) {
        worst.add(Affine.constant(value.coefficient(worst.size()).signum() < 0 ? extent - 1 : 0));
      }
      atCorners.add(Constraint.nonNegative(value.substitute(worst)));
    }
    return atCorners;
  }

  private List<Stmt> loads(List<List<Constraint>> loaded, Function<Atom, Affine> parameters) {
    Expr zero = zero(element);
    int width = promotion.layout().width();
    List<Stmt> code = new ArrayList<>();
    for (int e = 0; e < carried.size(); e++) {
      Round round = rounds.get(e / width);
      List<Affine> indices = promotion.layout().indices(round.digits, e % width);
      Expr value = zero;
      if (!loaded.isEmpty()) {
        Expr wanted = condition(round, loaded, indices, parameters);
        value = new Expr.Load(element, address(indices, parameters));
        value = wanted.equals(Expr.Int.TRUE) ? value : new Expr.Select(wanted, value, zero);
      }
      code.add(assign(carried.get(e), value));
    }
    return code;
  }

  /** Stores what was fetched in the buffer. */
  List<Stmt> deposit() {
    int width = promotion.layout().width();
    List<Stmt> code = new ArrayList<>();
    for (int r = 0; r < rounds.size(); r++) {
      List<Expr> values = new ArrayList<>();
      for (Variable variable : carried.subList(r * width, (r + 1) * width)) {
        values.add(new Expr.Read(variable));
      }
      Expr place = place(rounds.get(r));
      Stmt store =
          width == 1 ? store(place, values.get(0)) : new Stmt.StoreWide(place, values, Origin.NONE);
      code.add(guarded(all(rounds.get(r).exists, Affine::of), store));
    }
    return code;
  }

  /** A buffer that is written is never packed. */
  private List<Stmt> stores(List<List<Constraint>> stored) {
    List<Stmt> code = new ArrayList<>();
    for (Round round : stored.isEmpty() ? List.<Round>of() : rounds) {
      List<Affine> indices = promotion.layout().indices(round.digits, 0);
      Expr value = new Expr.Load(element, place(round));
      Stmt store = store(address(indices, Affine::of), value);
      code.add(guarded(condition(round, stored, indices, Affine::of), store));
    }
    return code;
  }

  private List<Stmt> inLoops(List<Stmt> body) {
    List<Variable> counters = new ArrayList<>(loops.keySet());
    Stmt code = block(body);
    for (int k = counters.size() - 1; k >= 0; k--) {
      Expr last = number(loops.getOrDefault(counters.get(k), 1L) - 1);

      code = serialLoop(counters.get(k), ZERO, last, List.of(code));
    }
    return List.of(code);
  }

  private Expr place(Round round) {
    return buffer.at(promotion.layout().positionOfVector(round.digits), arithmetic);
  }

  private Expr address(List<Affine> indices, Function<Atom, Affine> parameters) {
    List<Affine> subscripts = new ArrayList<>();
    for (Affine subscript : promotion.window().subscripts(indices)) {
      subscripts.add(subscript.substitute(parameters));
    }
    return global.address(subscripts, arithmetic);
  }

  /** Returns the condition that a round exists, and that some indices are in a union of pieces. */
  private Expr condition(
      Round round,
      List<List<Constraint>> pieces,
      List<Affine> indices,
      Function<Atom, Affine> parameters) {
    Function<Atom, Affine> values =
        atom ->
            atom instanceof Atom.Dimension d ? indices.get(d.position()) : parameters.apply(atom);
    Expr any = all(pieces.get(0), values);
    for (List<Constraint> piece : pieces.subList(1, pieces.size())) {
      any = or(any, all(piece, values));
    }
    return and(all(round.exists, Affine::of), any);
  }

  /** Compares with constants, as the rest is then the same in many rounds. */
  private Expr all(List<Constraint> constraints, Function<Atom, Affine> values) {
    Expr all = Expr.Int.TRUE;
    for (Constraint constraint : constraints) {
      Affine value = constraint.expression().substitute(values);
      Affine limit = Affine.constant(value.constantTerm().negate());
      Operator order = constraint.isEquality() ? Operator.EQUAL : Operator.GREATER_EQUAL;
      all =
          and(all, new Expr.Binary(order, arithmetic.of(value.plus(limit)), arithmetic.of(limit)));
    }
    return all;
  }

  private static Stmt guarded(Expr condition, Stmt statement) {
    return condition.equals(Expr.Int.TRUE) ? statement : when(condition, List.of(statement));
  }
}
