package dev.polyhedra.codegen.lower.storage;

import static dev.polyhedra.frontend.ir.Build.assign;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What stands, inside a region's functions, for the user's variables and for the arrays. */
public final class Values {
  /** For each parameter of the entry, what the call passes. */
  private final Map<Variable, Expr> arguments = new LinkedHashMap<>();

  private final Map<Variable, Expr> inputs = new HashMap<>();
  private final Map<Variable, Variable> addresses = new HashMap<>();
  private final Map<String, Storage> storage = new HashMap<>();
  private final Set<Variable> arrayPointers = new HashSet<>();
  private final Map<String, List<Stmt>> declarations = new HashMap<>();
  private final Map<String, Expr> elementsOfCopies = new HashMap<>();

  /**
   * Passes the inputs: those that are parameters of the model in 64 bits, as the loops need them.
   * One that may have no value goes by address, as compilers would warn about the call, and is
   * loaded by statements that are added to {@code code}. One that the prologue loads starts as 0.
   */
  public Values(Scop scop, List<Stmt> code) {
    Set<Variable> widened = new HashSet<>();
    for (Parameter parameter : scop.parameters()) {
      if (parameter.value() instanceof Expr.Read read) {
        widened.add(read.variable());
      }
    }
    for (Variable input : scop.inputs()) {
      Type type = widened.contains(input) ? Type.I64 : input.type();
      Variable passed;
      if (input.is(Variable.Trait.LOADED)) {
        passed = Variable.local(input.name(), type);
        code.add(new Stmt.Declare(passed, Origin.NONE));
        code.add(assign(passed, Expr.integer(type, 0)));
      } else if (scop.perhapsUnset().contains(input)) {
        Expr value = new Expr.Load(input.type(), new Expr.Read(pointingTo(input)));
        passed = Variable.local(input.name(), type);
        code.add(new Stmt.Declare(passed, Origin.NONE));
        code.add(assign(passed, Expr.convert(type, value)));
      } else {
        passed = pass(input.name(), Expr.convert(type, new Expr.Read(input)));
      }
      inputs.put(input, Expr.convert(input.type(), new Expr.Read(passed)));
    }
  }

  public Map<Variable, Expr> arguments() {
    return arguments;
  }

  /** Returns the value of each input. */
  public Map<Variable, Expr> inputs() {
    return inputs;
  }

  /** Returns the entry's variable that holds an input. */
  public Variable holding(Variable input) {
    Expr value = Objects.requireNonNull(inputs.get(input), input.name());
    return ((Expr.Read) (value instanceof Expr.Convert cast ? cast.operand() : value)).variable();
  }

  /** Returns the entry's parameter that points to a variable of the user's. */
  public Variable pointingTo(Variable variable) {
    Variable address = addresses.get(variable);
    if (address == null) {
      address = pass(variable.name(), new Expr.AddressOf(variable));
      addresses.put(variable, address);
    }
    return address;
  }

  /** Returns the entry's parameter that points to an array of the user's. */
  public Variable base(ScopArray array) {
    return array.kind() == ScopArray.Kind.POINTER
        ? holding(array.variable())
        : pointingTo(array.variable());
  }

  /** Returns the entry of a table that the leading subscripts pick. */
  public Expr row(ScopArray table, List<Affine> subscripts, Arithmetic arithmetic) {
    ScopArray outer = table.table();
    Expr base = outer == null ? new Expr.Read(base(table)) : row(outer, subscripts, arithmetic);
    List<Affine> own = subscripts.subList(table.layout().picks(), table.tuple().size());
    return new Expr.Load(
        Type.POINTER, Storage.of(base, table, arithmetic).address(own, arithmetic));
  }

  private Variable pass(String name, Expr argument) {
    Variable parameter = Variable.local(name, argument.type());
    arguments.put(parameter, argument);
    return parameter;
  }

  public void place(ScopArray array, Storage where) {
    storage.put(array.name(), where);
    if (Nodes.root(where.base()) instanceof Expr.Read pointer) {
      arrayPointers.add(pointer.variable());
    }
  }

  public Storage storage(ScopArray array) {
    return Objects.requireNonNull(storage.get(array.name()), array.name());
  }

  /** Returns the pointers to the arrays that have been placed. */
  public Set<Variable> arrayPointers() {
    return arrayPointers;
  }

  /** Notes the code that gives a temporary a copy at its mark, and how many elements that has. */
  void declare(ScopArray temporary, Expr elements, List<Stmt> code) {
    declarations.put(Lifetime.label(temporary), code);
    elementsOfCopies.put(temporary.name(), elements);
  }

  /** Returns the elements of a temporary that is declared at its mark. */
  public Expr elementsOfCopy(ScopArray temporary) {
    return Objects.requireNonNull(elementsOfCopies.get(temporary.name()), temporary.name());
  }

  /** Returns whether an array is declared at a mark in the loops. */
  public boolean isPrivate(ScopArray array) {
    return declarations.containsKey(Lifetime.label(array));
  }

  /** Returns what a mark of that label declares. */
  public List<Stmt> declarationsAt(String label) {
    return declarations.getOrDefault(label, List.of());
  }
}
