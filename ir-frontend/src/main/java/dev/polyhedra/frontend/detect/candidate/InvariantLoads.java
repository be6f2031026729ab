package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Location;
import dev.polyhedra.frontend.scop.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives a variable to each load whose address a SCoP does not change, such as {@code a->impl} and
 * then {@code a->impl->lo[1]}. To the rest of detection it is an input like any other. {@code
 * Prologue} finds how to set it, and {@code LoadOverlaps} what keeps it from changing.
 */
public final class InvariantLoads {
  private static final int MAX_LOADS = 256;

  private final Set<Variable> changing;
  private final Set<Expr.Load> banned;
  private final Map<Variable, List<InvariantLoad>> byBase = new HashMap<>();
  private final Set<Expr> inSizes = Collections.newSetFromMap(new IdentityHashMap<>());
  private int count;

  /** {@code banned} are the nodes, by identity, that have turned out to be no invariants. */
  InvariantLoads(Set<Variable> changing, Set<Expr.Load> banned) {
    this.changing = changing;
    this.banned = banned;
  }

  /** Returns whether a node may be taken for an invariant, if its address allows it. */
  public boolean admits(Expr.Load source) {
    return !banned.contains(source);
  }

  /**
   * Returns the variable for a load, or null if it must count as data. The read is added to the
   * incidents, and so becomes part of the SCoP when they are noted.
   *
   * @param offset the address, which does not vary, in bytes from its base
   * @param scope the iterations that evaluate the node
   */
  public @Nullable Variable read(
      Expr.Load source, Sum address, Affine offset, Scope scope, List<Incident> incidents) {
    Variable base = Objects.requireNonNull(address.base()).variable();
    if (base.type() != Type.POINTER && changing.contains(base)) {
      return null;
    }
    List<InvariantLoad> known = byBase.getOrDefault(base, new ArrayList<>());
    InvariantLoad load = null;
    for (InvariantLoad other : known) {
      if (other.variable().type() == source.type() && other.location().offset().equals(offset)) {
        load = other;
      }
    }
    if (load == null) {
      if (++count > MAX_LOADS) {
        throw new Refused(Refusal.Code.TOO_COMPLEX, "pointers and bounds that it loads");
      }
      load = create(source, address, offset);
      known.add(load);
      byBase.put(base, known);
    }
    load.sources().add(source);
    incidents.add(new Incident.Read(load, source, scope.certain(), scope.domain(), scope.depth()));
    return load.variable();
  }

  /** Notes that the pointers which an expression loads only serve to tell a size. */
  public void noteSize(Expr size) {
    inSizes.addAll(Nodes.expressions(size));
  }

  /** Returns the nodes that have read pointers from a member of an array, but not for a size. */
  public List<Expr.Load> pointersIn(Sum.Base array) {
    List<Expr.Load> sources = new ArrayList<>();
    for (InvariantLoad load : byBase.getOrDefault(array.variable(), List.of())) {
      if (load.variable().type() == Type.POINTER
          && load.reference().base().member() == array.member()) {
        for (Expr.Load source : load.sources()) {
          if (!inSizes.contains(source)) {
            sources.add(source);
          }
        }
      }
    }
    return sources;
  }

  private static InvariantLoad create(Expr.Load source, Sum address, Affine offset) {
    Sum.Base base = Objects.requireNonNull(address.base());
    // The steps at the end of the address that are constant, and those of them within a structure.
    BigInteger steps = BigInteger.ZERO;
    Affine structure = null;
    Expr at = source.address();
    for (; at instanceof Expr.Index step && step.constantBytes() != null; at = step.base()) {
      steps = steps.add(Objects.requireNonNull(step.constantBytes()));
      structure = step.member().isEmpty() ? structure : offset.minus(Affine.constant(steps));
    }
    // A local copy of a link is named as the link: a->impl->lo[1] for impl->lo[1].
    boolean isBase =
        Nodes.root(at) instanceof Expr.Load
            || (!(at instanceof Expr.Index) && offset.equals(Affine.constant(steps)));
    Expr named = isBase ? withRoot(source.address(), base.address()) : source.address();
    String text = ExprPrinter.brief(new Expr.Load(source.type(), named));
    Variable variable =
        new Variable(identifier(text), text, source.type(), Variable.Storage.LOCAL)
            .mark(Variable.Trait.LOADED);
    Position position =
        source.address() instanceof Expr.Index step ? step.position() : Position.NONE;
    return new InvariantLoad(
        variable,
        new Location(base.address(), offset, source.type().bytes()),
        new Reference(
            address, source.type(), Access.Kind.READ, Scope.TOP, true, variable, position),
        structure);
  }

  private static Expr withRoot(Expr address, Expr root) {
    return address instanceof Expr.Index step ? step.withBase(withRoot(step.base(), root)) : root;
  }

  /** Joins the words of a text by underscores: {@code a_impl_lo_1}. */
  static String identifier(String text) {
    StringBuilder name = new StringBuilder(text.startsWith("*") ? "at_" : "");
    boolean apart = false;
    boolean first = true;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean inWord = Character.isLetterOrDigit(c) || c == '_';
      if (inWord) {
        name.append(apart && !first ? "_" : "").append(c);
        first = false;
      }
      apart = !inWord;
    }
    return name.toString();
  }
}
