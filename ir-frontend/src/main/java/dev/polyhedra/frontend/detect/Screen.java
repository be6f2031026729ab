package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.ir.CallFacts;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.ir.Variable.Trait;
import dev.polyhedra.frontend.passes.Jumps;
import dev.polyhedra.frontend.passes.Usage;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.Refusal.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds what no SCoP may hold, by looking at one node at a time. */
final class Screen {
  private static final Set<String> ERRNO = Set.of("__errno_location", "__error", "perror");
  private static final Set<String> FLAGS =
      Set.of("fetestexcept", "fegetexceptflag", "fegetenv", "feholdexcept", "feenableexcept");

  private final Usage usage;
  private final List<Refusal> refusals = new ArrayList<>();

  /** Those that most likely follow from another, and so are shown only if there is no other. */
  private final List<Refusal> lesser = new ArrayList<>();

  private boolean callsLibrary;
  private boolean computesReals;

  private Screen(Usage usage) {
    this.usage = usage;
  }

  /** Returns the obstacles in a statement of the function that {@code usage} is of. */
  static List<Refusal> obstacles(Stmt root, Usage usage) {
    Screen screen = new Screen(usage);
    screen.breaksLeaving(root);
    for (Stmt statement : Nodes.statements(List.of(root))) {
      // The variables of a callee in LLVM IR are declared at no place.
      boolean isPlaced = statement.origin().position().line() > 0;
      Position at = (isPlaced ? statement : root).origin().position();
      screen.statement(statement, at);
      for (Expr expression : statement.expressions()) {
        for (Expr node : Nodes.expressions(expression)) {
          screen.expression(node, at);
        }
      }
    }
    Expr.Call errno = screen.callsLibrary ? usage.firstCall(ERRNO) : null;
    if (errno != null) {
      screen.refuse(Code.ERROR_STATE, errno.position(), "errno");
    }
    Expr.Call flags = screen.computesReals ? usage.firstCall(FLAGS) : null;
    if (flags != null) {
      screen.refuse(Code.ERROR_STATE, flags.position(), "the floating-point exception flags");
    }
    return screen.refusals.isEmpty() ? screen.lesser : screen.refusals;
  }

  /** Returns whether no SCoP can hold a statement, whatever those inside it are. */
  static boolean rulesOut(Stmt statement, Usage usage) {
    Screen screen = new Screen(usage);
    screen.statement(statement, statement.origin().position());
    screen.lesser.clear();
    for (Expr expression : statement.expressions()) {
      for (Expr node : Nodes.expressions(expression)) {
        screen.expression(node, statement.origin().position());
      }
    }
    return !screen.refusals.isEmpty() || !screen.lesser.isEmpty();
  }

  private void breaksLeaving(Stmt statement) {
    for (Stmt jump : Jumps.BREAK.leaving(List.of(statement))) {
      refuse(Code.JUMP, jump.origin().position(), "a break out of a loop around it");
    }
  }

  private void statement(Stmt statement, Position at) {
    if (statement instanceof Stmt.Loop) {
      breaksLeaving(statement);
    } else if (statement instanceof Stmt.Continue) {
      refuse(Code.JUMP, at, "a continue that no conditions can stand for");
    } else if (statement instanceof Stmt.Return) {
      refuse(Code.JUMP, at, "a return that is under no condition");
    } else if (statement instanceof Stmt.Opaque opaque) {
      opaque(opaque, at);
    } else if (statement instanceof Stmt.Assign assign) {
      variable(assign.variable(), at);
    } else if (statement instanceof Stmt.Declare declare) {
      Variable variable = declare.variable();
      if (variable.isGlobal()) {
        refuse(Code.STATIC_IN_NEST, at, variable.name());
      } else if (usage.isExposed(variable)) {
        lesser.add(new Refusal(Code.UNSUPPORTED, at, "the address of " + variable));
      }
    } else if (!(statement instanceof Stmt.Store
        || statement instanceof Stmt.Evaluate
        || statement instanceof Stmt.Block
        || statement instanceof Stmt.If
        || statement instanceof Stmt.Check
        || statement instanceof Stmt.Break)) {
      refuse(Code.UNSUPPORTED, at, "code that is already lowered");
    }
  }

  private void opaque(Stmt.Opaque opaque, Position at) {
    Code code =
        switch (opaque.kind()) {
          case SWITCH, CASE, LABEL, GOTO, UNREACHABLE -> Code.JUMP;
          case DIRECTIVE -> Code.DIRECTIVE;
          case DECLARATION, OTHER -> Code.UNSUPPORTED;
        };
    if (opaque.kind() != Stmt.Opaque.Kind.DECLARATION || !opaque.body().isEmpty()) {
      refuse(code, at, opaque.description());
    }
  }

  private void expression(Expr node, Position at) {
    computesReals |= node.type().isFloating();
    if (node instanceof Expr.Opaque opaque) {
      refuse(Code.UNSUPPORTED, opaque.position(), opaque.description());
    } else if (node instanceof Expr.Call call) {
      call(call);
    } else if (node.type() == Type.OPAQUE) {
      refuse(Code.UNSUPPORTED, at, "a structure, vector or complex number as a value");
    } else if (node instanceof Expr.Read read) {
      variable(read.variable(), at);
    } else if (node instanceof Expr.AddressOf address) {
      variable(address.variable(), at);
    }
  }

  private void call(Expr.Call call) {
    CallFacts facts = call.facts();
    boolean usersOwn = !call.external() && facts.purity() != CallFacts.Purity.NONE;
    callsLibrary |= usersOwn || MathLibrary.contains(call);
    computesReals |= usersOwn;
    if (!call.changesNothing()) {
      String obstacle = facts.obstacle().isEmpty() ? "" : ", " + facts.obstacle() + ",";
      Position at = facts.culprit().line() > 0 ? facts.culprit() : call.position();
      Refusal refusal = new Refusal(Code.CALL, at, call.function() + obstacle);
      (facts.obstacle().equals(CallFacts.PASSED_OVER) ? lesser : refusals).add(refusal);
    }
  }

  private void variable(Variable variable, Position at) {
    if (variable.is(Trait.VOLATILE)) {
      refuse(Code.VOLATILE, at, variable.name());
    } else if (variable.is(Trait.ALIASED)) {
      refuse(Code.UNSUPPORTED, at, "the aliased variable " + variable);
    }
  }

  private void refuse(Code code, Position at, String culprit) {
    refusals.add(new Refusal(code, at, culprit));
  }
}
