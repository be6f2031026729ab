package dev.polyhedra.frontend.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Prints the IR's text form. It is for reading: nothing parses it.
 *
 * <pre>{@code
 * 5, 5_u64, 0.5, 0.5_f32      constants: i32 and f64 unless marked
 * i64(x)                      a conversion; none is implicit
 * a + b, a +% b               an operation that must not overflow, and one that wraps
 * p[i by n x 8]               the address i steps past p, each of n elements of 8 bytes
 * f64@address                 the f64 at an address
 * i'2                         a second variable named i
 * loop { setup } test { ... } while c { body } step { ... }      without its empty parts
 * for c: i64 = lo to hi by 4 threads-static { ... }              both ends are included
 * check if c { handler }      an exit from all loops, which a SCoP assumes away
 * opaque goto "..."           what the IR cannot express
 * }</pre>
 */
public final class IrPrinter {
  private final ExprPrinter expressions = ExprPrinter.full();
  private final StringBuilder text = new StringBuilder();
  private int depth;

  private IrPrinter() {}

  /** Returns the text of a function. */
  public static String print(IrFunction function) {
    IrPrinter printer = new IrPrinter();
    StringJoiner head = new StringJoiner(", ", "function " + function.name() + "(", ")");
    for (Variable parameter : function.parameters()) {
      head.add(printer.typed(parameter));
    }
    String result = function.result() == Type.VOID ? "" : ": " + function.result();
    printer.section(head + result, function.body());
    printer.line("}");
    return printer.text.toString();
  }

  private void statement(Stmt statement) {
    if (statement instanceof Stmt.Declare declare) {
      declaration(declare);
    } else if (statement instanceof Stmt.Assign assign) {
      line(expressions.name(assign.variable()) + " = " + expressions.print(assign.value()));
    } else if (statement instanceof Stmt.Store store) {
      String target = expressions.location(store.value().type(), store.address());
      line(target + " = " + expressions.print(store.value()));
    } else if (statement instanceof Stmt.LoadWide load) {
      List<Expr> targets = new ArrayList<>();
      for (Variable target : load.targets()) {
        targets.add(new Expr.Read(target));
      }
      String source = expressions.location(targets.get(0).type(), load.address());
      line(expressions.call("", targets) + " = " + source);
    } else if (statement instanceof Stmt.StoreWide store) {
      String target = expressions.location(store.values().get(0).type(), store.address());
      line(target + " = " + expressions.call("", store.values()));
    } else if (statement instanceof Stmt.Evaluate evaluate) {
      line(expressions.print(evaluate.value()));
    } else if (statement instanceof Stmt.If branch) {
      section("if " + expressions.print(branch.condition()), branch.whenTrue());
      sectionIfAny("} else", branch.whenFalse());
      line("}");
    } else if (statement instanceof Stmt.Check check) {
      section("check if " + expressions.print(check.failure()), check.handler());
      line("}");
    } else if (statement instanceof Stmt.Loop loop) {
      loop(loop);
    } else if (statement instanceof Stmt.For loop) {
      countedLoop(loop);
    } else if (statement instanceof Stmt.StridedFor loop) {
      String step = " by " + expressions.print(loop.step());
      section(loopHead(loop.counter(), loop.lower(), loop.upper()) + step, loop.body());
      line("}");
    } else if (statement instanceof Stmt.Launch launch) {
      launch(launch);
    } else if (statement instanceof Stmt.Allocate allocate) {
      String call = expressions.call("allocate", allocate.expressions());
      line(expressions.name(allocate.pointer()) + " = " + call);
    } else if (statement instanceof Stmt.Opaque opaque) {
      compound(
          "opaque " + word(opaque.kind().name()) + " \"" + opaque.description() + "\"", opaque);
    } else {
      compound(word(statement.getClass().getSimpleName()), statement);
    }
  }

  private void declaration(Stmt.Declare declare) {
    Variable variable = declare.variable();
    String local = variable.is(Variable.Trait.SHARED) ? "shared" : "var";
    String storage = variable.isGlobal() ? word(variable.storage().name()) : local;
    if (declare.extents().isEmpty()) {
      line(storage + " " + typed(variable));
    } else {
      String shape = expressions.shape(declare.extents(), declare.elementBytes());
      line(storage + " " + expressions.name(variable) + ": " + shape + " bytes");
    }
  }

  private void loop(Stmt.Loop loop) {
    sectionIfAny("loop", loop.setup());
    String joint = loop.setup().isEmpty() ? "loop " : "} ";
    if (loop.bodyFirst()) {
      section(joint + "do", loop.body());
      sectionIfAny("} step", loop.step());
      sectionIfAny("} test", loop.test());
      line("} while " + expressions.print(loop.condition()));
      return;
    }
    sectionIfAny(joint + "test", loop.test());
    String head = loop.test().isEmpty() ? joint : "} ";
    section(head + "while " + expressions.print(loop.condition()), loop.body());
    sectionIfAny("} step", loop.step());
    line("}");
  }

  private void countedLoop(Stmt.For loop) {
    String step = loop.step() == 1 ? "" : " by " + loop.step();
    String mode = loop.mode() == Stmt.For.Mode.SERIAL ? "" : " " + word(loop.mode().name());
    section(loopHead(loop.counter(), loop.lower(), loop.upper()) + step + mode, loop.body());
    line("}");
  }

  private String loopHead(Variable counter, Expr lower, Expr upper) {
    String range = expressions.print(lower) + " to " + expressions.print(upper);
    return "for " + typed(counter) + " = " + range;
  }

  private void launch(Stmt.Launch launch) {
    BlockShape block = launch.block();
    String threads = " threads(" + block.x() + ", " + block.y() + ", " + block.z() + ")";
    String blocks = expressions.call(" blocks", launch.blocks());
    line("launch " + expressions.print(launch.call()) + blocks + threads);
  }

  /** Prints a keyword, the statement's expressions if any, and its body if any. */
  private void compound(String keyword, Stmt statement) {
    List<Expr> operands = statement.expressions();
    String head = operands.isEmpty() ? keyword : expressions.call(keyword, operands);
    if (statement.bodies().isEmpty() || statement.bodies().get(0).isEmpty()) {
      line(head);
    } else {
      section(head, statement.bodies().get(0));
      line("}");
    }
  }

  private void sectionIfAny(String head, List<Stmt> body) {
    if (!body.isEmpty()) {
      section(head, body);
    }
  }

  private void section(String head, List<Stmt> body) {
    line(head + " {");
    depth++;
    for (Stmt statement : body) {
      statement(statement);
    }
    depth--;
  }

  private String typed(Variable variable) {
    StringBuilder typed = new StringBuilder(expressions.name(variable) + ": " + variable.type());
    for (Variable.Trait trait : Variable.Trait.values()) {
      if (variable.is(trait)) {
        typed.append(' ').append(word(trait.name()));
      }
    }
    return typed.toString();
  }

  private void line(String line) {
    text.append("  ".repeat(depth)).append(line).append('\n');
  }

  private static String word(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
