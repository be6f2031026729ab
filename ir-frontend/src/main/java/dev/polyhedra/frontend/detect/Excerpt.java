package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Constants;
import dev.polyhedra.frontend.passes.Constants.Mode;
import dev.polyhedra.frontend.passes.DeadValues;
import dev.polyhedra.frontend.passes.Liveness;
import dev.polyhedra.frontend.passes.Usage;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.Scop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring statements, cut out of their function with all that detection has to know of it. So
 * they can be specialised and detected again, also in another process.
 *
 * @param function has three blocks. The second is the code. The first gives variables their likely
 *     values, and the third uses those that are live or exposed.
 * @param arguments all that the code needs from its place: values of variables, and the addresses
 *     of arrays and of the scalars that it leaves, that are exposed or that may have no value yet
 */
public record Excerpt(IrFunction function, List<Expr> arguments) {
  /** An input of specialised code, which has to be given {@link MathLibrary#HIDDEN_ONE}. */
  public static final Variable ONE = Variable.local("one", Type.F64);

  /** The end of a detection: a SCoP, or else why there is none. */
  public record Model(@Nullable Scop scop, String problem) {}

  /** Returns what stands for a statement that no SCoP can run. */
  public static Stmt obstacle(Stmt.Opaque.Kind kind, Origin origin) {
    return new Stmt.Opaque(kind, "a call, jump or other statement", List.of(), List.of(), origin);
  }

  /** Returns the statements. */
  public List<Stmt> code() {
    return part(1);
  }

  private List<Stmt> part(int number) {
    return ((Stmt.Block) function.body().get(number)).body();
  }

  /** Returns the likely values of the variables that the code does not change. */
  public Map<Expr, BigInteger> constants() {
    Set<Variable> changing = Nodes.defined(code());
    Map<Expr, BigInteger> constants = new LinkedHashMap<>();
    for (Stmt statement : part(0)) {
      Stmt.Assign assign = (Stmt.Assign) statement;
      if (!changing.contains(assign.variable()) && assign.variable().type().isInteger()) {
        constants.put(new Expr.Read(assign.variable()), ((Expr.Int) assign.value()).value());
      }
    }
    return constants;
  }

  /**
   * Models all of the code, as {@link Constants} makes it for some values, as one SCoP.
   *
   * @param unrolls whether short loops are written out. If that fails, the other way is tried.
   */
  public Model specialise(Map<Expr, BigInteger> values, boolean unrolls) {
    Model first = with(values, unrolls ? Mode.UNROLLING : Mode.FOLDING).model();
    Model second =
        first.scop() == null
            ? with(values, unrolls ? Mode.FOLDING : Mode.UNROLLING).model()
            : first;
    return second.scop() == null ? first : second;
  }

  /**
   * Returns the SCoP of the code if its prologue is to load some places in memory, or else null.
   */
  public @Nullable Scop loading(Collection<Expr> places) {
    Map<Expr, BigInteger> any = new HashMap<>();
    for (Expr place : places) {
      any.put(place, BigInteger.ZERO);
    }
    return with(any, Mode.LOADING).model().scop();
  }

  private Excerpt with(Map<Expr, BigInteger> values, Mode mode) {
    List<Stmt> veiled = new Veil().statements(code());
    List<Stmt> code = Constants.apply(veiled, values, mode, new Usage(function));
    List<Stmt> body = new ArrayList<>(function.body());
    body.set(1, new Stmt.Block(code, Origin.NONE));
    return new Excerpt(DeadValues.remove(function.withBody(body)), arguments);
  }

  private Model model() {
    Usage usage = new Usage(function);
    List<Refusal> refusals = Screen.obstacles(function.body().get(1), usage);
    if (refusals.isEmpty() && !code().isEmpty()) {
      Outcome outcome = Modeller.model(code(), usage, new Liveness(function, usage));
      if (outcome.scop() != null) {
        return new Model(outcome.scop(), "");
      }
      refusals = outcome.refusals();
    }
    return new Model(null, refusals.isEmpty() ? "nothing is left" : refusals.get(0).problem());
  }

  /**
   * Multiplies the arguments of functions such as {@code cos} and {@code pow} by {@link #ONE}. Once
   * they are constants, a compiler would work the calls out itself, and may round otherwise than
   * the library that the original calls.
   */
  private static final class Veil extends Rewriter {
    @Override
    public Expr expression(Expr expression) {
      Expr rewritten = super.expression(expression);
      if (!(rewritten instanceof Expr.Call call) || !MathLibrary.isApproximate(call)) {
        return rewritten;
      }
      List<Expr> arguments = new ArrayList<>();
      for (Expr argument : call.arguments()) {
        Expr one = Expr.convert(argument.type(), new Expr.Read(ONE));
        boolean isLiteral = Nodes.used(argument).isEmpty();
        arguments.add(isLiteral ? argument : new Expr.Binary(Operator.MULTIPLY, argument, one));
      }
      return call.withOperands(arguments);
    }
  }
}
