package dev.polyhedra.codegen.plan.check;

import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The claim that a rewritten SCoP computes what it did before. It holds if each statement is a
 * piece of an old one or only copies, and each read and each result gets its value from the same
 * write of the same old instance. The values then agree, by induction along the new order.
 *
 * <p>The check knows nothing of any rewrite. It may refuse what is right for a deeper reason, such
 * as a sum in another order.
 */
public final class Equivalence {
  private final Scop before;
  private final Scop after;

  /** The new statements that stand for instances of an old one, by name. */
  private final Map<String, Piece> pieces = new HashMap<>();

  private boolean isChecked;
  private @Nullable String fault;

  /**
   * States the claim.
   *
   * @param known what some new statements stand for. Any other is the old one of its name, or a
   *     copy.
   */
  public Equivalence(Scop before, Scop after, List<Piece> known) {
    this.before = before;
    this.after = after;
    Set<String> old = names(before);
    for (Statement statement : after.statements()) {
      pieces.put(statement.name(), Piece.whole(statement));
    }
    for (Piece piece : known) {
      pieces.replace(piece.name(), piece);
    }
    pieces.values().removeIf(piece -> !old.contains(piece.source()));
  }

  /** Returns the rewritten SCoP. */
  public Scop after() {
    return after;
  }

  /** Returns what the rewrite gets wrong, if anything. The answer is computed once. */
  public Optional<String> fault() {
    if (!isChecked) {
      fault = new Comparison().fault();
      isChecked = true;
    }
    return Optional.ofNullable(fault);
  }

  private static Set<String> names(Scop scop) {
    Set<String> names = new HashSet<>();
    for (Statement statement : scop.statements()) {
      names.add(statement.name());
    }
    return names;
  }

  /** The sources on both sides. */
  private final class Comparison {
    private final IntegerSet context = context();
    private final Set<String> results = results();
    private final Sources old;
    private final Sources fresh;

    /** For the name of each event of a piece, the map to the instances that it stands for. */
    private final Map<String, IntegerMap> back = new HashMap<>();

    Comparison() {
      Set<String> dropped = names(before);
      for (Piece piece : pieces.values()) {
        dropped.remove(piece.source());
      }
      Set<String> added = names(after);
      added.removeAll(pieces.keySet());
      old = new Sources(before, dropped, results);
      fresh = new Sources(after, added, results);
    }

    /** Returns the names of the arrays that either side writes, and that later code may read. */
    private Set<String> results() {
      Set<String> written = new HashSet<>();
      for (Scop side : List.of(before, after)) {
        for (Statement statement : side.statements()) {
          for (Access access : statement.accesses()) {
            if (access.isWrite()) {
              written.add(access.array().name());
            }
          }
        }
      }
      Set<String> names = new HashSet<>();
      for (ScopArray array : before.arrays()) {
        if (array.liveOut() && written.contains(array.name())) {
          names.add(array.name());
        }
      }
      return names;
    }

    /** A rewrite may have the guard turn more values of the parameters away. */
    private IntegerSet context() {
      IntegerSet values = after.context();
      List<Assumption> all = after.assumptions();
      for (Assumption added : all.subList(before.assumptions().size(), all.size())) {
        values =
            added instanceof Assumption.InRange range
                ? values.subtract(range.violations())
                : values;
      }
      return values;
    }

    @Nullable String fault() {
      for (Event event : fresh.events()) {
        if (!match(event)) {
          return event.statement().name() + " does what no old instance does";
        }
      }
      for (Event event : fresh.events()) {
        IntegerMap toOld = back.get(event.tuple().name());
        if (toOld != null && !event.writes() && !agree(toOld)) {
          return event.statement().name()
              + " reads other values of "
              + event.access().array().name();
        }
      }
      for (ScopArray array : before.arrays()) {
        if (results.contains(array.name())
            && !agree(IntegerMap.identity(Sources.afterwards(array)))) {
          return "other values are left in " + array.name();
        }
      }
      return null;
    }

    /** Finds the old instances that a new event stands for, unless it belongs to a copy. */
    private boolean match(Event event) {
      Piece piece = pieces.get(event.statement().name());
      if (piece == null) {
        return !event.writes() || fresh.isSeenThrough(event);
      }
      for (Event original : old.events()) {
        if (original.statement().name().equals(piece.source()) && original.isLike(event)) {
          IntegerSet instances = event.statement().domain().withTuple(event.tuple());
          IntegerMap toOld =
              IntegerMap.function(event.tuple(), original.tuple(), piece.point())
                  .intersectDomain(instances)
                  .intersectParameters(context);
          back.put(event.tuple().name(), toOld);
          return !event.writes()
              || toOld.range().isSubset(original.statement().domain().withTuple(original.tuple()));
        }
      }
      return false;
    }

    /** Returns whether some new readers have the sources of the old ones that they stand for. */
    private boolean agree(IntegerMap toOld) {
      List<IntegerMap> expected = new ArrayList<>();
      for (IntegerMap source : old.of(toOld.rangeTuple())) {
        expected.add(toOld.apply(source).intersectParameters(context));
      }
      List<IntegerMap> actual = new ArrayList<>();
      for (IntegerMap source : fresh.of(toOld.domainTuple())) {
        IntegerMap writer = back.get(source.rangeTuple().name());
        actual.add(writer == null ? source : source.apply(writer));
      }
      // What read no value before may read any now.
      UnionMap wanted = UnionMap.of(expected);
      return UnionMap.of(actual).intersectDomain(wanted.domain()).isEqual(wanted);
    }
  }
}
