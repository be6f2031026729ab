package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the columns that some {@link Updates} change in <em>panels</em>: a few neighbouring
 * columns, row after row, with nothing between. A pass down some columns then reads consecutive
 * memory, whatever the layout of the matrix.
 *
 * <p>The columns are copied in before the sweep. Each goes back at the start of the step whose
 * pivot it is, and from then on no update touches it; so all other statements use the matrix
 * itself. What the updates read down a column of any other array is copied to a row, once in each
 * step.
 */
public final class Panels {
  /**
   * An outermost loop whose steps each update the columns after a pivot.
   *
   * @param position which subscript of the matrix is the column
   * @param pivot the column of all accesses but the updates' own
   * @param column for each statement, the column that it serves
   * @param updates for each of those statements, the dimension that goes across the columns
   */
  public record Updates(
      ScopArray matrix, int position, Affine pivot, Member column, Map<String, Integer> updates) {}

  /** What updates read down a column, with the step and their inner loop as the dimensions. */
  private record Operand(ScopArray array, List<Affine> subscripts) {}

  private static final Affine STEP = Affine.dimension(0);
  private static final Affine ROW = Affine.dimension(1);
  private static final Tuple PAIR = Tuple.anonymous(2);

  private final Scop scop;
  private final Updates sweep;
  private final int width;
  private final Position position;
  private final List<ScopArray> arrays;
  private final List<Statement> statements = new ArrayList<>();
  private final ScopArray panels;
  private final Map<Operand, ScopArray> rows = new LinkedHashMap<>();
  private final Map<Operand, IntegerSet> rowElements = new LinkedHashMap<>();
  private IntegerSet read;
  private IntegerSet written;
  private int names;

  private Panels(Scop scop, Updates sweep, int width) {
    this.scop = scop;
    this.sweep = sweep;
    this.width = width;
    this.position = scop.statement(sweep.updates().keySet().iterator().next()).position();
    this.arrays = new ArrayList<>(scop.arrays());
    this.names = scop.firstFreeNumber();
    this.panels = temporary(sweep.matrix(), 3);
    this.read = IntegerSet.empty(sweep.matrix().tuple());
    this.written = read;
  }

  /** Returns the SCoP with panels of so many columns, or null if the sweep does not allow them. */
  public static @Nullable Scop of(Scop scop, Updates sweep, int width) {
    Panels rewrite = new Panels(scop, sweep, width);
    if (!rewrite.staysAheadOfPivot()) {
      return null;
    }
    ScheduleNode root = rewrite.rewritten(scop.schedule().root());
    if (root == null) {
      return null;
    }
    List<IntegerSet> domains = new ArrayList<>();
    for (Statement statement : rewrite.statements) {
      domains.add(statement.domain());
    }
    return scop.with(rewrite.arrays, rewrite.statements, new Schedule(UnionSet.of(domains), root));
  }

  private boolean staysAheadOfPivot() {
    for (String name : sweep.column().values().keySet()) {
      Statement statement = scop.statement(name);
      for (Access access : Accesses.to(sweep.matrix(), statement)) {
        Affine column = access.subscripts().get(sweep.position());
        boolean isRight =
            isOwn(statement, access)
                ? access.kind() != Access.Kind.MAY_WRITE
                    && statement.domain().where(column.atMost(sweep.pivot())).isEmpty()
                : access.reach() == Access.Reach.EXACT && column.equals(sweep.pivot());
        if (!isRight) {
          return false;
        }
      }
    }
    return !sweep.pivot().minus(STEP).involves(0);
  }

  private boolean isOwn(Statement statement, Access access) {
    return sweep.updates().containsKey(statement.name())
        && access.isTo(sweep.matrix())
        && access.subscripts().get(sweep.position()).equals(sweep.column().value(statement.name()));
  }

  /** Returns the tree with the copies in it, if the updates are whole parts of the loop's body. */
  private @Nullable ScheduleNode rewritten(ScheduleNode node) {
    if (node instanceof Band loop) {
      return loop.child() instanceof Sequence body ? rewritten(loop, body.children()) : null;
    }
    List<Filter> children = new ArrayList<>();
    for (Filter child : ((Sequence) node).children()) {
      if (holdsUpdates(child)) {
        ScheduleNode inner = rewritten(child.child());
        if (inner == null) {
          return null;
        }
        List<Statement> added = statements.subList(scop.statements().size(), statements.size());
        children.add(new Filter(child.instances().union(Trees.all(added)), inner));
      } else {
        children.add(child);
      }
    }
    return new Sequence(children);
  }

  private @Nullable ScheduleNode rewritten(Band loop, List<Filter> body) {
    int first = body.size();
    int end = 0;
    for (int k = 0; k < body.size(); k++) {
      first = holdsUpdates(body.get(k)) ? Math.min(first, k) : first;
      end = holdsUpdates(body.get(k)) ? k + 1 : end;
    }
    Member step = loop.members().get(0);
    if (!step.values().containsValue(STEP)) {
      return null;
    }
    for (Statement statement : scop.statements()) {
      boolean isUpdate = sweep.updates().containsKey(statement.name());
      statements.add(isUpdate ? redirected(statement, body.subList(first, end)) : statement);
    }
    List<Filter> parts = new ArrayList<>(body);
    for (Map.Entry<Operand, ScopArray> row : rows.entrySet()) {
      Operand operand = row.getKey();
      IntegerSet domain = named(rowElements.getOrDefault(operand, IntegerSet.empty(PAIR)));
      List<Affine> own = List.of(STEP, ROW);
      parts.add(first, copy(domain, operand.array(), operand.subscripts(), row.getValue(), own, 1));
    }
    parts.add(0, copyBack());
    Map<String, Affine> steps = new LinkedHashMap<>(step.values());
    UnionSet inLoop = UnionSet.empty();
    for (Filter part : parts) {
      inLoop = inLoop.union(part.instances());
      for (String name : Trees.names(part)) {
        steps.put(name, STEP);
      }
    }
    List<Affine> element = Accesses.dimensions(0, 2);
    Filter copyIn = copy(named(read), sweep.matrix(), element, panels, inPanels(element), 0);
    Band wider = new Band(List.of(Member.of(steps)), loop.permutable(), new Sequence(parts));
    return new Sequence(List.of(copyIn, new Filter(inLoop, wider)));
  }

  private boolean holdsUpdates(Filter part) {
    return !Collections.disjoint(Trees.names(part), sweep.updates().keySet());
  }

  /** {@code updating} are the parts of a step from its first update to its last. */
  private Statement redirected(Statement update, List<Filter> updating) {
    List<Access> accesses = new ArrayList<>();
    for (Access access : update.accesses()) {
      if (isOwn(update, access)) {
        IntegerSet elements = access.relation().range();
        if (access.isRead()) {
          read = read.union(elements);
        } else {
          written = written.union(elements);
        }
        accesses.add(Accesses.redirected(access, panels, inPanels(access.subscripts())));
      } else if (goesDownColumn(update, access) && !isChanged(access.array(), updating)) {
        accesses.add(fromRow(update, access));
      } else {
        accesses.add(access);
      }
    }
    return Accesses.replaced(update, accesses);
  }

  private List<Affine> inPanels(List<Affine> element) {
    Affine column = element.get(sweep.position());
    return List.of(
        column.floorDivide(width), element.get(1 - sweep.position()), column.modulo(width));
  }

  private int across(Statement update) {
    return sweep.updates().getOrDefault(update.name(), 1);
  }

  private boolean goesDownColumn(Statement update, Access access) {
    return update.domain().dimensions() == 3
        && access.subscripts().size() == 2
        && !access.moves(across(update))
        && access.subscripts().get(0).involves(3 - across(update));
  }

  private boolean isChanged(ScopArray array, List<Filter> parts) {
    for (Filter part : parts) {
      for (String name : Trees.names(part)) {
        for (Access access : Accesses.to(array, scop.statement(name))) {
          if (access.isWrite() && !isOwn(scop.statement(name), access)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private Access fromRow(Statement update, Access access) {
    List<Affine> subscripts = Accesses.substitute(access.subscripts(), List.of(STEP, ROW, ROW));
    Operand operand = new Operand(access.array(), subscripts);
    List<Affine> own = List.of(STEP, Affine.dimension(3 - across(update)));
    IntegerSet domain = update.domain();
    IntegerSet elements = domain.apply(IntegerMap.function(domain.tuple(), PAIR, own));
    rowElements.put(operand, elements.union(rowElements.getOrDefault(operand, elements)));
    ScopArray row = rows.get(operand);
    if (row == null) {
      row = temporary(access.array(), 2);
      rows.put(operand, row);
    }
    return Accesses.redirected(access, row, own);
  }

  /** The columns that are never pivots go back in steps of their own, after the last. */
  private Filter copyBack() {
    Affine column = Affine.dimension(sweep.position());
    Affine row = Affine.dimension(1 - sweep.position());
    List<Affine> instance = List.of(column.minus(sweep.pivot().minus(STEP)), row);
    IntegerSet domain = written.apply(IntegerMap.function(written.tuple(), PAIR, instance));
    List<Affine> element =
        sweep.position() == 0 ? List.of(sweep.pivot(), ROW) : List.of(ROW, sweep.pivot());
    return copy(named(domain), panels, inPanels(element), sweep.matrix(), element, 1);
  }

  private IntegerSet named(IntegerSet instances) {
    return instances.coalesce().withTuple(Tuple.of("S" + names++, 2));
  }

  /** Adds a statement, and returns its loops from some dimension on. */
  private Filter copy(
      IntegerSet domain,
      ScopArray from,
      List<Affine> source,
      ScopArray to,
      List<Affine> target,
      int outer) {
    Access load = Accesses.of(from, Access.Kind.READ, source, domain);
    Access store = Accesses.of(to, Access.Kind.MUST_WRITE, target, domain);
    List<String> dimensions = List.of("element0", "element1");
    Statement copy = Accesses.copy(load, store, domain, dimensions, position);
    statements.add(copy);
    return Trees.inOwnLoops(copy, outer);
  }

  private ScopArray temporary(ScopArray like, int rank) {
    ScopArray temporary =
        Accesses.temporary("packed" + arrays.size() + "_" + like.name(), rank, like);
    arrays.add(temporary);
    return temporary;
  }
}
