package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.lower.entry.Probe;
import dev.polyhedra.codegen.lower.region.Signature;
import dev.polyhedra.codegen.lower.region.Watch;
import dev.polyhedra.codegen.specialise.FirstReads;
import dev.polyhedra.codegen.specialise.Knowables;
import dev.polyhedra.codegen.specialise.Role;
import dev.polyhedra.frontend.detect.Excerpt;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.scop.Scop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values of a site that are worth watching, and that can be read when it is reached. */
final class Watchlist {
  /** The value at which a refused nest is tried, for all roles but that of a flag. */
  private static final BigInteger SAMPLE = BigInteger.valueOf(3);

  private final CallSite site;

  /** The site's SCoP, whose prologue tells how to read the places in memory. */
  private final @Nullable Scop scop;

  private final Knowables knowables;
  private final Map<Expr, List<Expr>> firstReads;
  private final Map<Expr, Role> roles = new LinkedHashMap<>();

  private Watchlist(CallSite site, @Nullable Scop scop, Excerpt excerpt, Knowables knowables) {
    this.site = site;
    this.scop = scop;
    this.knowables = knowables;
    this.firstReads = FirstReads.of(excerpt);
  }

  /** Returns null if no value would change what can be done with the site. */
  static @Nullable Watchlist of(CallSite site, Excerpt excerpt, Knowables knowables) {
    Map<Expr, Role> all = knowables.roles();
    Scop scop = site.attempt() == null ? null : loading(all, site.attempt().scop(), excerpt);
    Watchlist list = new Watchlist(site, scop, excerpt, knowables);
    list.add(all, true);
    if (list.roles.isEmpty()) {
      return null;
    }
    list.add(all, false);
    all.keySet().retainAll(list.roles.keySet());
    list.roles.clear();
    list.roles.putAll(all); // in the order of the code
    boolean helps =
        list.scop != null || list.isModelledAt(excerpt, 0) || list.isModelledAt(excerpt, 1);
    return helps ? list : null;
  }

  /**
   * A SCoP loads beforehand what its bounds and addresses need, but not {@code p} in {@code x %
   * s->p}.
   */
  private static Scop loading(Map<Expr, Role> roles, Scop general, Excerpt excerpt) {
    List<Expr> missing = new ArrayList<>();
    for (Map.Entry<Expr, Role> role : roles.entrySet()) {
      if (role.getValue().isDecisive() && !Probe.canRead(role.getKey(), general)) {
        missing.add(role.getKey());
      }
    }
    Scop fuller = missing.isEmpty() ? null : excerpt.loading(missing);
    return fuller == null ? general : fuller;
  }

  /** Adds the decisive values, or the others unless they follow from those so far. */
  private void add(Map<Expr, Role> all, boolean decisive) {
    Set<String> taken = new HashSet<>(names());
    for (Map.Entry<Expr, Role> role : all.entrySet()) {
      Expr place = role.getKey();
      if (role.getValue().isDecisive() == decisive
          && roles.size() < Watch.MOST
          && (Probe.canRead(place, scop) || firstReads.containsKey(place))
          && !(place instanceof Expr.Read read && site.counters().contains(read.variable()))
          && (decisive || !knowables.formulas(roles.keySet()).containsKey(place))
          && taken.add(knowables.name(place))) {
        roles.put(place, role.getValue());
      }
    }
  }

  /** Returns whether a refused nest becomes a SCoP with samples for its values. */
  private boolean isModelledAt(Excerpt excerpt, int flags) {
    Map<Expr, BigInteger> samples = new LinkedHashMap<>(excerpt.constants());
    for (Map.Entry<Expr, Role> role : roles.entrySet()) {
      BigInteger value = role.getValue() == Role.FLAG ? BigInteger.valueOf(flags) : SAMPLE;
      samples.put(role.getKey(), role.getKey().type().wrap(value));
    }
    return (flags == 0 || roles.containsValue(Role.FLAG))
        && excerpt.specialise(samples, false).scop() != null;
  }

  List<Expr> places() {
    return List.copyOf(roles.keySet());
  }

  List<String> names() {
    List<String> names = new ArrayList<>();
    for (Expr place : roles.keySet()) {
      names.add(knowables.name(place));
    }
    return names;
  }

  List<Outcome.Watched> report() {
    List<Outcome.Watched> values = new ArrayList<>();
    for (Map.Entry<Expr, Role> role : roles.entrySet()) {
      String name = knowables.name(role.getKey());
      values.add(new Outcome.Watched(site.line(), name, role.getValue()));
    }
    return values;
  }

  /** Returns a {@linkplain Watch#probe probe}, after its callees. With force, any size is small. */
  List<IrFunction> probe(String name, Signature signature, boolean force) {
    List<Probe.Subject> subjects = new ArrayList<>();
    for (Map.Entry<Expr, Role> entry : roles.entrySet()) {
      Role role = entry.getValue();
      boolean isLimited = role.isSize() && !(force && role.isDecisive());
      int largest = isLimited ? Role.LARGEST : 0;
      List<Expr> conditions = firstReads.getOrDefault(entry.getKey(), List.of());
      subjects.add(new Probe.Subject(entry.getKey(), largest, role.isDecisive(), conditions));
    }
    return Probe.write(name, signature, subjects, scop);
  }
}
