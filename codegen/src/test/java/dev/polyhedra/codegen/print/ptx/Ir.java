package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.c.PlainSource;
import dev.polyhedra.frontend.ir.BlockShape;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** Short ways to write kernels. */
final class Ir {
  private Ir() {}

  static Expr constant(long value) {
    return Expr.integer(Type.I64, value);
  }

  static Expr read(Variable variable) {
    return new Expr.Read(variable);
  }

  static Expr thread(int axis) {
    return new Expr.Grid(Expr.Grid.Kind.THREAD, axis);
  }

  static Expr binary(Expr left, Operator operator, Expr right) {
    return new Expr.Binary(operator, left, right);
  }

  static Expr element(Variable array, Type type, Expr index) {
    Expr base = array.type() == Type.POINTER ? read(array) : new Expr.AddressOf(array);
    return new Expr.Index(base, index, List.of(), type.bytes(), Position.NONE);
  }

  static Expr load(Variable array, Type type, Expr index) {
    return new Expr.Load(type, element(array, type, index));
  }

  static Stmt store(Variable array, Expr index, Expr value) {
    return new Stmt.Store(element(array, value.type(), index), value, Origin.NONE);
  }

  static Stmt declare(Variable variable) {
    return new Stmt.Declare(variable, Origin.NONE);
  }

  static Stmt declare(Variable array, Type type, long length) {
    return new Stmt.Declare(array, List.of(constant(length)), type.bytes(), Origin.NONE);
  }

  static Stmt assign(Variable variable, Expr value) {
    return new Stmt.Assign(variable, value, Origin.NONE);
  }

  static Stmt loop(Variable counter, Expr lower, Expr upper, long step, List<Stmt> body) {
    return new Stmt.For(counter, lower, upper, step, Stmt.For.Mode.SERIAL, body, Origin.NONE);
  }

  static GpuKernel kernel(String name, int threads, List<Variable> parameters, List<Stmt> body) {
    IrFunction function = new IrFunction(name, parameters, Type.VOID, body, Position.NONE);
    return new GpuKernel(function, new BlockShape(threads, 1, 1));
  }

  /** Makes a kernel of each C function, whose first parameter becomes the thread's number. */
  static List<GpuKernel> fromC(String source, int threads) {
    Expr block = new Expr.Grid(Expr.Grid.Kind.BLOCK, 0);
    Expr number =
        binary(binary(block, Operator.MULTIPLY, constant(threads)), Operator.ADD, thread(0));
    List<GpuKernel> kernels = new ArrayList<>();
    for (IrFunction function : PlainSource.functions(source).values()) {
      List<Variable> parameters = function.parameters();
      List<Stmt> body =
          new ArrayList<>(List.of(declare(parameters.get(0)), assign(parameters.get(0), number)));
      body.addAll(function.body());
      kernels.add(kernel(function.name(), threads, parameters.subList(1, parameters.size()), body));
    }
    return kernels;
  }
}
