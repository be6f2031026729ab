package dev.polyhedra.codegen.lower.entry;

import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.less;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.returning;
import static dev.polyhedra.frontend.ir.Build.store;
import static dev.polyhedra.frontend.ir.Build.unequal;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.region.Signature;
import dev.polyhedra.codegen.lower.region.Watch;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Preparation;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the {@linkplain Watch#probe probe} of a region. It reads a place behind a pointer as the
 * guard of the general code does, or under conditions of its own; so only if the original would.
 */
public final class Probe {
  /**
   * A place to watch.
   *
   * @param largest if positive, only the values from 1 to this matter
   * @param isDecisive whether a value that matters is enough for the probe to report the call
   * @param conditions under which it is there to be read, unless the probe {@link #canRead} it
   *     anyway
   */
  public record Subject(Expr place, int largest, boolean isDecisive, List<Expr> conditions) {}

  private final Signature signature;
  private final List<IrFunction> functions = new ArrayList<>();
  private final List<Stmt> code = new ArrayList<>();
  private final Map<Expr, Expr> loaded = new HashMap<>();

  private Probe(Signature signature) {
    this.signature = signature;
  }

  /** Returns whether a probe can read a place of a nest, given its general SCoP if there is one. */
  public static boolean canRead(Expr place, @Nullable Scop scop) {
    return isInVariable(place) || (scop != null && step(place, scop) >= 0);
  }

  /** Returns whether a place is a variable, or a member of one. */
  private static boolean isInVariable(Expr place) {
    Expr address = place instanceof Expr.Load load ? load.address() : null;
    while (address instanceof Expr.Index step && !step.member().isEmpty()) {
      address = step.base();
    }
    return address == null || address instanceof Expr.AddressOf;
  }

  /** Returns where the prologue loads a place, or -1 if it does not, or only after a dear scan. */
  private static int step(Expr place, Scop scop) {
    String text = ExprPrinter.brief(place);
    for (int at = 0; at < scop.prologue().size(); at++) {
      if (scop.prologue().get(at) instanceof Preparation.Scan
          || Preparations.aboutRows(scop.prologue().get(at)) != null) {
        break;
      } else if (scop.prologue().get(at) instanceof Preparation.Load load
          && load.variable().type() == place.type()
          && load.variable().spelling().equals(text)) {
        return at;
      }
    }
    return -1;
  }

  /** Returns the probe, after the functions that it calls. */
  public static List<IrFunction> write(
      String name, Signature signature, List<Subject> subjects, @Nullable Scop scop) {
    Probe probe = new Probe(signature);
    if (scop != null) {
      probe.load(name + "_loads", subjects, scop);
    }
    Set<Expr> conditions = new LinkedHashSet<>();
    for (Subject subject : subjects) {
      conditions.addAll(canRead(subject.place, scop) ? List.of() : subject.conditions);
    }
    for (Expr condition : conditions) {
      probe.exitIf(new Expr.Not(signature.translate(condition)));
    }
    Variable values = Variable.local("values", Type.POINTER);
    probe.report(subjects, new Expr.Read(values));
    List<Variable> parameters = signature.parameters();
    parameters.add(values);
    probe.functions.add(new IrFunction(name, parameters, Type.I32, probe.code, Position.NONE));
    return probe.functions;
  }

  private void load(String name, List<Subject> subjects, Scop scop) {
    Map<Expr, Variable> targets = new LinkedHashMap<>();
    int steps = 0;
    for (Subject subject : subjects) {
      int at = isInVariable(subject.place) ? -1 : step(subject.place, scop);
      if (at >= 0) {
        targets.put(subject.place, ((Preparation.Load) scop.prologue().get(at)).variable());
        steps = Math.max(steps, at + 1);
      }
    }
    if (targets.isEmpty()) {
      return;
    }
    Region loader = Entry.withinLimits(scop.loading(steps), entry -> copy(entry, name, targets));
    functions.addAll(loader.functions());
    Map<Variable, Variable> copies = new HashMap<>();
    Expr outcome = signature.translate(loader.call(), code, copies);
    exitIf(unequal(outcome, Expr.integer(Type.I32, 0)));
    for (Map.Entry<Expr, Variable> target : targets.entrySet()) {
      Variable copy = copies.getOrDefault(target.getValue(), target.getValue());
      loaded.put(target.getKey(), new Expr.Read(copy));
    }
  }

  private static Region copy(Entry entry, String name, Map<Expr, Variable> targets) {
    entry.takePrologue();
    for (Variable target : targets.values()) {
      Expr address = new Expr.Read(entry.values.pointingTo(target));
      Expr value = Expr.convert(target.type(), new Expr.Read(entry.values.holding(target)));
      entry.code.add(store(address, value));
    }
    return entry.finish(name, List.of(), Choice.NONE);
  }

  private void report(List<Subject> subjects, Expr values) {
    List<Stmt> stores = new ArrayList<>();
    Expr any = Expr.Int.FALSE;
    for (Subject subject : subjects) {
      Expr read = loaded.get(subject.place);
      Expr value = Expr.convert(Type.I64, read == null ? signature.translate(subject.place) : read);
      Expr matters = Expr.Int.TRUE;
      if (subject.largest > 0) {
        Expr excess = minus(Expr.convert(Type.U64, value), Expr.integer(Type.U64, 1));
        matters = less(excess, Expr.integer(Type.U64, subject.largest));
        value = new Expr.Select(matters, value, number(Watch.ANY));
      }
      any = subject.isDecisive ? Identities.binary(Operator.OR, any, matters) : any;
      Expr index = number(stores.size());
      Expr slot = element(values, index, Long.BYTES);
      stores.add(store(slot, value));
    }
    if (!any.equals(Expr.Int.TRUE)) {
      exitIf(new Expr.Not(any));
    }
    code.addAll(stores);
    code.add(returning(Expr.integer(Type.I32, 1)));
  }

  private void exitIf(Expr condition) {
    Stmt exit = returning(Expr.integer(Type.I32, 0));
    code.add(when(condition, List.of(exit)));
  }
}
