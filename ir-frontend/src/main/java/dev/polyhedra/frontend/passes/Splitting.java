package dev.polyhedra.frontend.passes;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes local structures, arrays and complex numbers out of memory. One that is accessed only at
 * constant places, each of which is one of its {@link Variable#parts}, gives way to those.
 */
public final class Splitting extends Rewriter {
  private static final int MAX_PARTS = 64;

  /** Whether the accesses decide what the parts are. If not, the reader has given them. */
  private final boolean findsParts;

  private final Map<Variable, TreeMap<Long, Variable>> found = new LinkedHashMap<>();

  /** The variables whose address serves any other end. */
  private final Set<Variable> whole = new HashSet<>();

  private Splitting(IrFunction function, boolean findsParts) {
    this.findsParts = findsParts;
    for (Stmt statement : Nodes.statements(function.body())) {
      List<Expr> expressions = statement.expressions();
      boolean placed =
          statement instanceof Stmt.Store store && isToPart(store.address(), store.value().type());
      for (Expr expression : expressions.subList(placed ? 1 : 0, expressions.size())) {
        survey(expression);
      }
    }
  }

  /** Splits the variables to which their reader has given parts. */
  public static IrFunction intoKnownParts(IrFunction function) {
    return function.withBody(new Splitting(function, false).statements(function.body()));
  }

  /**
   * Splits any object whose accesses have one type wherever they overlap, and gives it its parts.
   */
  public static IrFunction intoAccessedParts(IrFunction function) {
    Splitting splitting = new Splitting(function, true);
    splitting.found.keySet().removeAll(splitting.whole);
    for (Map.Entry<Variable, TreeMap<Long, Variable>> object : splitting.found.entrySet()) {
      List<Variable.Part> parts = new ArrayList<>();
      for (Map.Entry<Long, Variable> place : object.getValue().entrySet()) {
        parts.add(new Variable.Part(place.getKey(), place.getValue()));
      }
      object.getKey().divide(parts);
    }
    return splitting.found.isEmpty()
        ? function
        : function.withBody(splitting.statements(function.body()));
  }

  private void survey(Expr expression) {
    if (expression instanceof Expr.AddressOf address) {
      whole.add(address.variable());
    } else if (!(expression instanceof Expr.Load load && isToPart(load.address(), load.type()))) {
      for (Expr operand : expression.operands()) {
        survey(operand);
      }
    }
  }

  private boolean isToPart(Expr address, Type type) {
    if (findsParts) {
      return addPart(address, type);
    }
    Variable part = part(address);
    return part != null && part.type() == type;
  }

  /** Returns whether an access is to a place that can be a variable, for all that is known. */
  private boolean addPart(Expr address, Type type) {
    long offset = offset(address);
    if (offset < 0 || type.bytes() == 0) {
      return false;
    }
    Variable object = ((Expr.AddressOf) Nodes.root(address)).variable();
    if (object.type() != Type.OPAQUE
        || object.isGlobal()
        || object.is(Variable.Trait.HIDDEN_USES)) {
      return false;
    }
    found.putIfAbsent(object, new TreeMap<>());
    TreeMap<Long, Variable> known = found.get(object);
    Map.Entry<Long, Variable> last = known.lowerEntry(offset + type.bytes());
    if (last != null && last.getKey() + last.getValue().type().bytes() > offset) {
      return last.getKey() == offset && last.getValue().type() == type;
    }
    String member =
        address instanceof Expr.Index step && !step.member().isEmpty()
            ? step.member()
            : "at" + offset;
    Variable part =
        object.bytes() == type.bytes()
            ? new Variable(object.name(), object.toString(), type, object.storage())
            : new Variable(
                object.name() + "_" + member, object + "." + member, type, object.storage());
    known.put(offset, part.mark(Variable.Trait.UNNAMED));
    return known.size() <= MAX_PARTS;
  }

  /** Returns how far into a variable an address is, or -1 if that is no small constant. */
  private static long offset(Expr address) {
    BigInteger offset = BigInteger.ZERO;
    Expr at = address;
    for (; at instanceof Expr.Index step; at = step.base()) {
      BigInteger bytes = step.constantBytes();
      if (bytes == null) {
        return -1;
      }
      offset = offset.add(bytes);
    }
    return at instanceof Expr.AddressOf && offset.bitLength() < Integer.SIZE
        ? offset.longValue()
        : -1;
  }

  private boolean splits(Variable variable) {
    return findsParts
        ? found.containsKey(variable)
        : !variable.parts().isEmpty()
            && !whole.contains(variable)
            && !variable.is(Variable.Trait.HIDDEN_USES)
            && !variable.is(Variable.Trait.VOLATILE);
  }

  private @Nullable Variable part(Expr address) {
    if (Nodes.root(address) instanceof Expr.AddressOf object && splits(object.variable())) {
      long offset = offset(address);
      for (Variable.Part part : object.variable().parts()) {
        if (part.offset() == offset) {
          return part.variable();
        }
      }
    }
    return null;
  }

  @Override
  public Expr expression(Expr expression) {
    Variable part = expression instanceof Expr.Load load ? part(load.address()) : null;
    return part != null ? new Expr.Read(part) : super.expression(expression);
  }

  @Override
  public List<Stmt> statements(List<Stmt> statements) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt statement : statements) {
      Variable target = statement instanceof Stmt.Store store ? part(store.address()) : null;
      if (target != null) {
        Expr value = expression(((Stmt.Store) statement).value());
        out.add(new Stmt.Assign(target, value, statement.origin()));
      } else if (statement instanceof Stmt.Declare declare && splits(declare.variable())) {
        for (Variable.Part part : declare.variable().parts()) {
          out.add(new Stmt.Declare(part.variable(), declare.origin()));
        }
      } else {
        out.add(statement(statement));
      }
    }
    return out;
  }
}
