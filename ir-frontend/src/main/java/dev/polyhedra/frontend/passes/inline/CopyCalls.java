package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.CopyLoops;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes out the calls of {@code memcpy} and {@code memset} in C. They move bytes, which need no
 * alignment and may belong to any type. Wider elements are moved only if the arguments point to
 * them, and the function itself accesses such elements through the same pointers.
 */
final class CopyCalls {
  private final IrFunction function;
  private final Origin site;
  private final List<Stmt> code = new ArrayList<>();

  private CopyCalls(IrFunction function, Origin site) {
    this.function = function;
    this.site = site;
  }

  /** Returns the call that a statement is, if it is one of these and drops its result. */
  static Expr.@Nullable Call in(Stmt statement) {
    return statement instanceof Stmt.Evaluate evaluate
            && evaluate.value() instanceof Expr.Call call
            && call.facts().copied() != Type.VOID
        ? call
        : null;
  }

  /** Returns what takes the place of a call with these arguments. */
  static Stmt expand(Type declared, List<Expr> arguments, IrFunction function, Origin site) {
    CopyCalls copy = new CopyCalls(function, site);
    copy.write(declared, arguments.get(0), arguments.get(1), arguments.get(2));
    return new Stmt.Block(copy.code, site.asInlined());
  }

  private void write(Type declared, Expr to, Expr from, Expr bytes) {
    boolean copies = from.type() == Type.POINTER;
    Variable target = wholeInteger(to, bytes);
    Variable source = wholeInteger(from, bytes);
    if (copies && target != null) {
      Expr value = source != null ? new Expr.Read(source) : load(target.type(), from);
      code.add(new Stmt.Assign(target, Expr.convert(target.type(), value), site));
    } else if (source != null) {
      store(to, source);
    } else {
      boolean fits =
          copies
              ? isAccessed(from, declared)
              : Build.isConstant(from, 0) || (from instanceof Expr.Int && declared.isInteger());
      Type element = fits && isAccessed(to, declared) ? declared : byteType(to);
      code.add(CopyLoops.of(element, kept(to), kept(from), kept(bytes), site));
    }
  }

  /** Returns the integer variable that is just those bytes, if there is one. */
  private static @Nullable Variable wholeInteger(Expr address, Expr bytes) {
    if (!(address instanceof Expr.AddressOf object)) {
      return null;
    }
    Type type = object.variable().type();
    return type.isInteger()
            && type != Type.BOOL
            && type.bytes() <= Long.BYTES
            && Build.isConstant(bytes, type.bytes())
        ? object.variable()
        : null;
  }

  /** Puts an integer together from its bytes, the lowest first. */
  private Expr load(Type type, Expr from) {
    Type wide = type.bytes() == Long.BYTES ? Type.U64 : Type.U32;
    Type part = byteType(from);
    Expr start = kept(from);
    Expr value = Expr.convert(wide, Expr.convert(Type.U8, new Expr.Load(part, byteAt(start, 0))));
    for (int at = 1; at < type.bytes(); at++) {
      Expr next = Expr.convert(wide, Expr.convert(Type.U8, new Expr.Load(part, byteAt(start, at))));
      value = new Expr.Binary(Operator.BIT_OR, value, shift(Operator.SHIFT_LEFT, next, at));
    }
    return value;
  }

  private void store(Expr to, Variable source) {
    Type wide = source.type().bytes() == Long.BYTES ? Type.U64 : Type.U32;
    Type part = byteType(to);
    Expr start = kept(to);
    Expr value = kept(Expr.convert(wide, new Expr.Read(source)));
    for (int at = 0; at < source.type().bytes(); at++) {
      Expr next = Expr.convert(part, shift(Operator.SHIFT_RIGHT, value, at));
      code.add(new Stmt.Store(byteAt(start, at), next, site));
    }
  }

  private static Expr shift(Operator direction, Expr value, long bytes) {
    return new Expr.Binary(direction, value, Expr.integer(Type.I32, Byte.SIZE * bytes));
  }

  private Expr byteAt(Expr start, int offset) {
    return new Expr.Index(start, Build.number(offset), List.of(), 1, site.position());
  }

  /** Evaluates an argument once, as the copy may overwrite what it is computed from. */
  private Expr kept(Expr value) {
    if (value instanceof Expr.Int || Template.isFixedAddress(value)) {
      return value;
    }
    Variable held =
        value instanceof Expr.Read read
            ? read.variable().namesake()
            : new Variable("argument", value.type(), Variable.Storage.TEMPORARY);
    code.add(new Stmt.Declare(held, site));
    code.add(new Stmt.Assign(held, value, site));
    return new Expr.Read(held);
  }

  private Type byteType(Expr address) {
    return isAccessed(address, Type.I8) ? Type.I8 : Type.U8;
  }

  private boolean isAccessed(Expr address, Type type) {
    for (Stmt statement : Nodes.statements(function.body())) {
      if (statement instanceof Stmt.Store store
          && store.value().type() == type
          && startAlike(store.address(), address)) {
        return true;
      }
    }
    for (Expr node : Nodes.expressions(function.body())) {
      if (node instanceof Expr.Load load
          && load.type() == type
          && startAlike(load.address(), address)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether two addresses differ only in subscripts, also those of a table of rows. */
  private static boolean startAlike(Expr first, Expr second) {
    Expr a = Nodes.root(first);
    Expr b = Nodes.root(second);
    return (a instanceof Expr.Load x && b instanceof Expr.Load y)
        ? member(x).equals(member(y)) && startAlike(x.address(), y.address())
        : a.equals(b);
  }

  private static String member(Expr.Load link) {
    return link.address() instanceof Expr.Index index ? index.member() : "";
  }
}
