package dev.polyhedra.frontend.detect.shape;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Draft;
import dev.polyhedra.frontend.detect.candidate.Hazard;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Rows;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.ScopArray.Kind;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts all references of a SCoP into arrays, finds their shapes, and assumes what those need. */
public final class ArrayTable {
  private final Candidate candidate;
  private final List<Group> groups = new ArrayList<>();

  /** The variables through which anything is written. */
  private final Set<Variable> stored = new HashSet<>();

  private final IdentityHashMap<Variable, Group> groupsByStandIn = new IdentityHashMap<>();
  private final IdentityHashMap<Variable, List<Affine>> subscriptsByStandIn =
      new IdentityHashMap<>();

  /** For a reference to a row, the stand-in of the one to its entry in the table. */
  private final IdentityHashMap<Variable, Variable> entries = new IdentityHashMap<>();

  /** The variables of the rows that have been assumed to be apart. */
  private final Set<Variable> separate = new HashSet<>();

  /**
   * Whether the outermost loop is over time, around subscripts that are not affine. Its steps can
   * then hardly overlap, so they share their temporaries, which would else be set for all at once.
   */
  private boolean isIrregularInTime;

  /** The references that make up one array. */
  private static final class Group {
    final List<Reference> references = new ArrayList<>();

    /** The loops around the references, up to that whose iterations each have their own copy. */
    final List<Stmt.Loop> owners;

    @Nullable ScopArray array;

    Group(List<Stmt.Loop> owners) {
      this.owners = owners;
    }

    Reference first() {
      return references.get(0);
    }

    Variable variable() {
      return first().base().variable();
    }

    ScopArray array() {
      return Objects.requireNonNull(array);
    }
  }

  private ArrayTable(Candidate candidate) {
    this.candidate = candidate;
  }

  /**
   * Returns the statements with their accesses.
   *
   * @throws Refused if some array has no one shape
   */
  public static List<Statement> complete(Candidate candidate, List<Draft> drafts) {
    ArrayTable table = new ArrayTable(candidate);
    List<Reference> references = new ArrayList<>();
    List<Reference> unlimited = new ArrayList<>();
    for (Draft draft : drafts) {
      for (Reference reference : draft.references()) {
        table.add(reference, reference.reach() == Access.Reach.ANYWHERE ? unlimited : references);
      }
    }
    WholeArrays wholes = new WholeArrays(unlimited, candidate.symbols());
    table.isIrregularInTime = table.repeatsIrregularly(references, unlimited);
    table.sort(references);
    boolean columnMajor = table.looksColumnMajor();
    for (Group group : table.groups) {
      table.create(group, columnMajor);
    }
    table.keepApart();
    List<Statement> statements = new ArrayList<>();
    for (Draft draft : drafts) {
      List<Access> accesses = new ArrayList<>();
      for (Reference reference : draft.references()) {
        Tuple tuple = draft.domain().tuple();
        accesses.addAll(
            reference.reach() == Access.Reach.ANYWHERE
                ? wholes.accesses(tuple, reference, table.rivals(reference))
                : List.of(table.access(tuple, reference)));
      }
      statements.add(draft.with(accesses));
    }
    return statements;
  }

  /** Adds a reference, after those to the entries that lead to its row. */
  private void add(Reference reference, List<Reference> references) {
    Reference entry = reference.entry();
    if (entry != null) {
      add(entry, references);
      entries.put(reference.standIn(), entry.standIn());
    }
    references.add(reference);
  }

  private boolean repeatsIrregularly(List<Reference> references, List<Reference> unlimited) {
    boolean irregular = !unlimited.isEmpty();
    for (Reference reference : references) {
      irregular |= reference.reach() != Access.Reach.EXACT;
    }
    for (Reference reference : irregular ? references : List.<Reference>of()) {
      for (Polynomial.Term term : reference.address().value().terms()) {
        for (Atom atom : term.atoms()) {
          irregular &= !Affine.of(atom).involves(0);
        }
      }
    }
    return irregular;
  }

  private void sort(List<Reference> references) {
    for (Reference reference : references) {
      if (reference.kind() != Access.Kind.READ) {
        stored.add(reference.base().variable());
      }
    }
    for (Reference reference : references) {
      List<Stmt.Loop> owners = owners(reference);
      int at = 0;
      while (at < groups.size() && !belongs(reference, owners, groups.get(at))) {
        at++;
      }
      if (at == groups.size()) {
        groups.add(new Group(owners));
      }
      groups.get(at).references.add(reference);
      groupsByStandIn.put(reference.standIn(), groups.get(at));
    }
  }

  /** Returns whether a variable is the SCoP's to place: a scalar that it writes, or its array. */
  private boolean isOwn(Variable variable) {
    return variable.type() != Type.POINTER && candidate.changing().contains(variable);
  }

  private List<Stmt.Loop> owners(Reference reference) {
    Variable variable = reference.base().variable();
    List<Stmt.Loop> loops = reference.scope().loops();
    int count = isOwn(variable) ? loops.size() : 0;
    while (count > 0 && !candidate.liveness().isPrivate(variable, loops.get(count - 1))) {
      count--;
    }
    return loops.subList(0, count);
  }

  private boolean belongs(Reference reference, List<Stmt.Loop> owners, Group group) {
    Variable variable = reference.base().variable();
    Reference first = group.first();
    if (!isSameObject(group, variable, owners) || reference.element() != first.element()) {
      return false;
    }
    // What is only read, but for a table, may be seen in several shapes, each with the least span.
    return isOwn(variable)
        || (reference.base().member() == first.base().member()
            && (stored.contains(variable)
                || first.element() == Type.POINTER
                || strides(reference).equals(strides(first))));
  }

  @SuppressWarnings("ReferenceEquality") // loops are told apart by identity
  private static boolean isSameObject(Group group, Variable variable, List<Stmt.Loop> owners) {
    int last = owners.size() - 1;
    return group.variable().equals(variable)
        && group.owners.size() == owners.size()
        && (last < 0 || group.owners.get(last) == owners.get(last));
  }

  /** Returns the products that a reference's varying terms have, unless its rows are declared. */
  private static Set<List<Atom>> strides(Reference reference) {
    Set<List<Atom>> strides = new HashSet<>();
    Rows rows = reference.address().rows();
    if (rows == null || rows.extents().isEmpty()) {
      for (Polynomial.Term term : reference.address().value().terms()) {
        if (term.varies() && term.atoms().size() > 1) {
          strides.add(term.steady());
        }
      }
    }
    return strides;
  }

  /**
   * The order of a descriptor's strides is not known, but loops tend to follow it as they write.
   */
  private boolean looksColumnMajor() {
    for (Group group : groups) {
      if (strides(group.first()).size() > 1 && Reference.anyWrites(group.references)) {
        return new ShapeRecovery(group.references, candidate.symbols()).looksColumnMajor();
      }
    }
    return false;
  }

  private void create(Group group, boolean columnMajor) {
    Variable variable = group.variable();
    Shape shape = shape(group, columnMajor);
    int expansion = group.owners.size();
    List<List<Affine>> subscripts = new ArrayList<>();
    for (int k = 0; k < group.references.size(); k++) {
      Reference reference = group.references.get(k);
      List<Affine> all = new ArrayList<>(reference.scope().dimensions().subList(0, expansion));
      if (expansion > 1 && isIrregularInTime) {
        all.set(0, Affine.ZERO);
      }
      all.addAll(subscriptsByStandIn.getOrDefault(entries.get(reference.standIn()), List.of()));
      all.addAll(shape.subscripts().get(k));
      subscripts.add(all);
      subscriptsByStandIn.put(reference.standIn(), all);
    }
    String name =
        candidate.symbols().fresh(variable.name() + group.first().base().path().replace('.', '_'));
    Tuple tuple = Tuple.of(name, subscripts.get(0).size());
    Type element = group.first().element();
    if (isOwn(variable)) {
      boolean liveIn = expansion == 0 && candidate.isLiveIn(variable);
      boolean liveOut = expansion == 0 && candidate.isLiveOut(variable);
      Kind kind = liveIn || liveOut ? Kind.SCALAR : Kind.TEMPORARY;
      group.array =
          new ScopArray(tuple, kind, variable, element, Layout.NONE, true, liveIn, liveOut);
      return;
    }
    Kind kind = variable.type() == Type.POINTER ? Kind.POINTER : Kind.OBJECT;
    boolean written = Reference.anyWrites(group.references);
    Group holder = groupsByStandIn.get(entries.get(group.first().standIn()));
    ScopArray table = holder == null ? null : holder.array();
    Layout own = shape.layout();
    Layout layout = new Layout(own.offset(), own.dimensions(), own.rows(), table);
    group.array = new ScopArray(tuple, kind, variable, element, layout, written, true, true);
    if (element == Type.POINTER) {
      Tables.requireRead(group.references, subscripts);
    } else if (holder != null && written && separate.add(variable)) {
      String text = "the rows of " + holder.first().name() + " do not overlap";
      candidate.assumptions().assume(new Assumption.Separate(text, holder.array()));
    }
    if (written && !shape.sure()) {
      String text = "the rows of " + group.first().name() + " do not overlap";
      String line = "the stride of " + group.first().name() + " keeps its elements apart";
      candidate
          .assumptions()
          .assume(new Assumption.Distinct(own.dimensions().size() > 1 ? text : line, group.array));
    }
  }

  private Shape shape(Group group, boolean columnMajor) {
    List<Reference> references = group.references;
    if (group.variable().type().isArithmetic()) {
      return new Shape(Layout.NONE, Collections.nCopies(references.size(), List.of()), true);
    }
    Shape declared = declared(references);
    if (declared != null) {
      return declared;
    }
    return isOwn(group.variable())
        ? flat(references)
        : new ShapeRecovery(references, candidate.symbols()).recover(columnMajor);
  }

  /**
   * Returns the shape that all references declare, if they do, and assumes that they keep to it.
   */
  private @Nullable Shape declared(List<Reference> references) {
    Reference first = references.get(0);
    Rows model = first.address().rows();
    List<List<Affine>> subscripts = new ArrayList<>();
    for (Reference reference : references) {
      Rows rows = reference.address().rows();
      if (model == null
          || rows == null
          || rows.extents().isEmpty()
          || rows.bytes() != first.element().bytes()
          || !rows.extents().equals(model.extents())
          || reference.base().member() != first.base().member()) {
        return null;
      }
      subscripts.add(rows.subscripts());
    }
    List<Affine> extents = Objects.requireNonNull(model).extents();
    for (int k = 0; k < references.size(); k++) {
      assumeWithinRows(references.get(k), subscripts.get(k), extents);
    }
    Affine offset = Affine.constant(first.base().member());
    return new Shape(Layout.rows(offset, extents, model.bytes()), subscripts, true);
  }

  private void assumeWithinRows(
      Reference reference, List<Affine> subscripts, List<Affine> extents) {
    String assumption = "the subscripts of " + reference.name() + " stay within its rows";
    Scope scope = reference.scope();
    for (int d = 0; d < extents.size(); d++) {
      Formula outside =
          Formula.outside(subscripts.get(d + 1), Affine.ZERO, extents.get(d).plus(-1));
      try {
        candidate
            .assumptions()
            .exclude(new Hazard(assumption, scope.domain().and(outside), scope.depth(), true));
      } catch (Refused e) {
        throw e.within(reference.position());
      }
    }
  }

  /**
   * Gives an array of the nest's own one subscript, as it has no address that a guard could test.
   */
  private static Shape flat(List<Reference> references) {
    BigInteger size = BigInteger.valueOf(references.get(0).element().bytes());
    List<List<Affine>> subscripts = new ArrayList<>();
    for (Reference reference : references) {
      Polynomial bytes = reference.address().value();
      if (!bytes.isAffine() || bytes.content().mod(size).signum() != 0) {
        throw mixed(reference);
      }
      subscripts.add(List.of(bytes.over(size).linear()));
    }
    return new Shape(Layout.rows(Affine.ZERO, List.of(), size.longValue()), subscripts, true);
  }

  /** Tells apart the arrays that have one base. */
  private void keepApart() {
    for (int i = 0; i < groups.size(); i++) {
      Group group = groups.get(i);
      for (Group other : groups.subList(i + 1, groups.size())) {
        if (isSameObject(other, group.variable(), group.owners)
            && (group.array().written() || other.array().written())) {
          keepApart(group, other);
        }
      }
    }
  }

  private void keepApart(Group first, Group second) {
    String text = first.first().name() + " and " + second.first().name() + " do not overlap";
    IntegerSet collisions = Fields.collisions(first.references, second.references);
    if (collisions != null) {
      candidate.assumptions().exclude(new Hazard(text, Formula.of(collisions), 0, false));
    } else if (isOwn(first.variable())
        || first.array().table() != null
        || first.first().base().member() == second.first().base().member()) {
      throw mixed(second.first());
    } else {
      candidate.assumptions().assume(new Assumption.Disjoint(text, first.array(), second.array()));
    }
  }

  /** Returns the arrays that a reference which may be anywhere may conflict with. */
  private List<ScopArray> rivals(Reference reference) {
    List<ScopArray> rivals = new ArrayList<>();
    for (Group group : groups) {
      if (group.variable().equals(reference.base().variable())
          && (group.array().written() || reference.kind() != Access.Kind.READ)) {
        if (group.array().element() == Type.POINTER) {
          throw mixed(reference); // it might change the rows that the table has
        }
        rivals.add(group.array());
      }
    }
    return rivals;
  }

  private Access access(Tuple statement, Reference reference) {
    Variable standIn = reference.standIn();
    ScopArray array = Objects.requireNonNull(groupsByStandIn.get(standIn)).array();
    List<Affine> subscripts = Objects.requireNonNull(subscriptsByStandIn.get(standIn));
    Scope scope = reference.scope();
    if (reference.reach() == Access.Reach.WITHIN) {
      return withinLimits(statement, reference, array, subscripts);
    }
    IntegerMap relation =
        IntegerMap.function(statement, array.tuple(), subscripts)
            .intersectDomain(scope.domain().merged(scope.depth()).toSet(statement));
    return new Access(array, reference.kind(), subscripts, relation, standIn, reference.certain());
  }

  /** Returns the access for a reference whose scope has further dimensions for what is unknown. */
  private static Access withinLimits(
      Tuple statement, Reference reference, ScopArray array, List<Affine> subscripts) {
    List<Affine> instance =
        new ArrayList<>(reference.scope().dimensions().subList(0, statement.size()));
    Tuple wider = Tuple.anonymous(reference.scope().depth());
    IntegerMap relation =
        IntegerMap.function(wider, statement, instance)
            .intersectDomain(reference.scope().domain().toSet(wider))
            .reverse()
            .apply(IntegerMap.function(wider, array.tuple(), subscripts))
            .coalesce();
    instance.addAll(Collections.nCopies(wider.size() - statement.size(), Affine.ZERO));
    List<Affine> typical = new ArrayList<>();
    for (Affine subscript : subscripts) {
      typical.add(subscript.substitute(instance));
    }
    return new Access(
        array,
        reference.kind(),
        typical,
        relation,
        reference.standIn(),
        false,
        Access.Reach.WITHIN);
  }

  private static Refused mixed(Reference reference) {
    return new Refused(Refusal.Code.MIXED_LAYOUT, reference.base().variable().toString())
        .within(reference.position());
  }
}
