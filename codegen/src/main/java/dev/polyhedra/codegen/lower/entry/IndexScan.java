package dev.polyhedra.codegen.lower.entry;

import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.greater;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.serialLoop;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.Box;
import dev.polyhedra.codegen.lower.storage.Storage;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Preparation;
import dev.polyhedra.frontend.scop.ScopArray;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Writes the loops in which a guard finds the least and the greatest of some indices. */
final class IndexScan {
  private IndexScan() {}

  /** Returns the values of the scan's targets, which are 0 if there are no indices. */
  static List<Expr> write(Preparation.Scan scan, Entry entry) {
    ScopArray array = scan.array();
    Type type = array.element();
    Arithmetic arithmetic = entry.arithmetic;
    IntegerSet elements = scan.elements();
    Expr.Read least = entry.guard.let("least", new Expr.Int(type, type.max()));
    Expr.Read greatest = entry.guard.let("greatest", new Expr.Int(type, type.min()));
    Box box = new Box(elements.dimensions(), List.of(elements));
    List<String> names = new ArrayList<>();
    List<Affine> subscripts = new ArrayList<>();
    IntegerSet known = elements.parameterSet();
    for (int d = 0; d < elements.dimensions(); d++) {
      String name = "subscript " + d + " of " + array.name();
      BigInteger low = arithmetic.magnitude(box.low(d, arithmetic));
      BigInteger high = arithmetic.magnitude(box.high(d, 0, arithmetic));
      arithmetic.define(name, Variable.local("at" + d, Type.I64), low.max(high));
      names.add(name);
      subscripts.add(Affine.parameter(name));
      known = known.where(box.facts(d, Affine.parameter(name)));
    }
    int start = entry.code.size();
    Storage storage = Storage.of(new Expr.Read(entry.values.base(array)), array, arithmetic);
    Expr index = entry.guard.let("index", value(scan, storage.address(subscripts, arithmetic)));
    entry.code.add(keep(least, Operator.LESS, index));
    entry.code.add(keep(greatest, Operator.GREATER, index));
    entry.enclose(
        start,
        entry.guard.contains(elements.dimensionsToParameters(0, names).parameterSet().gist(known)));
    for (int d = names.size() - 1; d >= 0; d--) {
      Variable counter = arithmetic.variable(names.get(d));
      Expr low = box.low(d, arithmetic);
      Expr high = box.high(d, 0, arithmetic);
      entry.code.add(serialLoop(counter, low, high, entry.cut(start)));
    }
    entry.enclose(start, entry.guard.contains(elements.parameterSet()));
    Expr none = greater(least, greatest);
    Expr zero = Expr.integer(type, 0);
    List<Expr> both =
        List.of(new Expr.Select(none, zero, least), new Expr.Select(none, zero, greatest));
    return both.subList(0, scan.targets().size());
  }

  private static Expr value(Preparation.Scan scan, Expr address) {
    Preparation.Baseline baseline = scan.baseline();
    if (baseline == null) {
      return new Expr.Load(scan.array().element(), address);
    }
    Expr other = element(address, number(baseline.distance()), 1);
    Expr end = Expr.convert(Type.U64, new Expr.Load(Type.POINTER, address));
    Expr start = Expr.convert(Type.U64, new Expr.Load(Type.POINTER, other));
    return Expr.convert(Type.I64, minus(end, start));
  }

  private static Stmt keep(Expr.Read extreme, Operator beats, Expr index) {
    Expr better = new Expr.Select(new Expr.Binary(beats, index, extreme), index, extreme);
    return assign(extreme.variable(), better);
  }
}
