package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.legality.Legality;
import dev.polyhedra.core.legality.LegalityException;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.PiecewiseAffine;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Fills an {@link IntervalTable} in square blocks, by fronts. The terms of an entry are of three
 * kinds, which run in this order:
 *
 * <ol>
 *   <li>The bulk reads only other blocks. For a whole block it is a product, and gets a
 *       micro-kernel.
 *   <li>Terms that read the block's own earlier rows run in vectors along each row.
 *   <li>Those that read the entry's own row go out to the rest of it, as each entry is finished.
 * </ol>
 *
 * <p>That is not the original's order of terms, so the operation must be free of rounding.
 */
public final class TableBlocks implements Strategy {
  /** Larger blocks pack less for their products, but leave more terms outside of them. */
  private static final long SIDE = 64;

  /** The dimensions of each piece start with those of its block. The sum's are then these. */
  private static final Affine ROW = Affine.dimension(2);

  private static final Affine COLUMN = Affine.dimension(3);
  private static final Affine SPLIT = Affine.dimension(4);

  @Override
  public String name() {
    return "blocks of a table";
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    IntervalTable table = IntervalTable.of(variant, preferences.reassociate());
    if (table == null || Grid.isShort(Workload.heaviest(variant.statements()).extent(2))) {
      return List.of();
    }
    Proposal proposal = new Blocks(variant, table).propose(preferences);
    return proposal == null ? List.of() : List.of(proposal);
  }

  /** The pieces of one table. */
  private static final class Blocks {
    private final Variant variant;
    private final IntervalTable table;
    private final Splitter splitter;
    private final List<Piece> terms = new ArrayList<>();
    private final List<Piece> others = new ArrayList<>();

    Blocks(Variant variant, IntervalTable table) {
      this.variant = variant;
      this.table = table;
      this.splitter = new Splitter(variant.scop());
    }

    @Nullable Proposal propose(Preferences preferences) {
      if (!splitTheSum()) {
        return null;
      }
      for (Statement other : table.others()) {
        List<String> names = new ArrayList<>(List.of("block_row", "block_column"));
        names.addAll(other.dimensionNames());
        List<Affine> old = Accesses.dimensions(2, names.size());
        others.add(
            Piece.whole(other)
                .moved(
                    splitter.newName(),
                    names,
                    old,
                    inBlock(Accesses.substitute(entry(other), old))));
      }
      Variant split = variant.withTermsReordered(reordered(), "table in blocks");
      Planner planner = new Planner(split, preferences);
      Site site = planner.root().among(Piece.names(all()));
      if (site.shared() || site.statements().size() < all().size()) {
        return null;
      }
      List<Member> block = List.of(site.loop(Affine.dimension(0)), site.loop(Affine.dimension(1)));
      ScheduleNode inside =
          new Band(block, true, block(planner, site.within(true, true).inside(block)));
      planner.estimate().wavefront(site);
      if (Objects.requireNonNull(Accesses.onlyWrite(table.sum())).array().element().isFloating()) {
        planner.estimate().note(Plan.REASSOCIATED);
      }

      Tiles fronts = new Tiles(block, List.of(TileSize.of(1), TileSize.of(1)), true, false, inside);
      Schedule schedule = Surroundings.around(site.filter(fronts), split, planner);
      return schedule != null && isLegal(schedule, split) ? planner.proposal(schedule) : null;
    }

    /**
     * Whether the other statements, and the other reads, fit this order is up to the dependences.
     */
    private static boolean isLegal(Schedule schedule, Variant split) {
      try {
        Legality.check(schedule, split.dependences(), split.scop().context());
        return true;
      } catch (LegalityException e) {
        return false;
      }
    }

    private static List<Affine> entry(Statement statement) {
      return Objects.requireNonNull(Accesses.onlyWrite(statement)).subscripts();
    }

    private static Affine start(int axis) {
      return Affine.dimension(axis).times(SIDE);
    }

    private List<Constraint> inBlock(List<Affine> entry) {
      List<Constraint> sides = new ArrayList<>();
      List<Affine> orders = List.of(table.rowOrder(entry.get(0)), table.columnOrder(entry.get(1)));
      for (int axis = 0; axis < 2; axis++) {
        sides.add(orders.get(axis).atLeast(start(axis)));
        sides.add(orders.get(axis).lessThan(start(axis).plus(SIDE)));
      }
      return sides;
    }

    /** Makes the three kinds of terms, over the row, the column and the column of the operand. */
    private boolean splitTheSum() {
      Statement sum = table.sum();
      List<Affine> wanted = new ArrayList<>(entry(sum));
      wanted.add(table.operandColumn());
      IntegerMap change = IntegerMap.function(sum.domain().tuple(), Tuple.anonymous(3), wanted);
      List<PiecewiseAffine.Piece> inverse =
          change.isInjective() ? change.reverse().toFunction().pieces() : List.of();
      if (inverse.size() != 1 || !inverse.get(0).domain().isUniverse()) {
        return false;
      }
      List<Affine> old = Accesses.substitute(inverse.get(0).values(), List.of(ROW, COLUMN, SPLIT));

      Affine pastRows = table.rowOrder(table.operandRow().substitute(old)).minus(start(0));
      Constraint isFarLeft = table.columnOrder(SPLIT).lessThan(start(1));
      List<List<Constraint>> kinds =
          List.of(
              List.of(isFarLeft, pastRows.lessThan(Affine.ZERO)),
              List.of(isFarLeft, pastRows.atLeast(Affine.ZERO)),
              List.of(table.columnOrder(SPLIT).atLeast(start(1))));
      for (List<Constraint> kind : kinds) {
        List<Constraint> constraints = inBlock(List.of(ROW, COLUMN));
        constraints.addAll(kind);
        List<String> names = List.of("block_row", "block_column", "row", "column", "split");
        terms.add(Piece.whole(sum).moved(splitter.newName(), names, old, constraints));
      }
      return true;
    }

    private List<Piece> all() {
      List<Piece> all = new ArrayList<>(terms);
      all.addAll(others);
      return all;
    }

    /** Returns the SCoP in its original order, but for that of the updates of each entry. */
    private Scop reordered() {
      Scop scop = variant.scop();
      List<Piece> pieces = all();
      for (Statement statement : scop.statements()) {
        if (Piece.of(List.of(statement.name()), all()).isEmpty()) {
          pieces.add(Piece.whole(statement));
        }
      }
      Scop split = splitter.scop(pieces, scop.schedule().root());
      Schedule order =
          new Schedule(split.schedule().domain(), reordered(split.schedule().root(), 0));
      return split.with(split.arrays(), split.statements(), order);
    }

    private ScheduleNode reordered(ScheduleNode node, int depth) {
      if (depth == 2) {
        List<Filter> steps = new ArrayList<>();
        for (Piece other : others) {
          steps.add(Trees.filter(List.of(other), new Leaf()));
        }
        for (int kind = 0; kind < terms.size(); kind++) {
          Piece term = terms.get(kind);
          steps.add(
              first() + kind,
              Trees.filter(List.of(term), loops(term, false, table.columnOrder(SPLIT))));
        }
        return new Sequence(steps);
      }
      if (node instanceof Band band) {
        return new Band(band.members(), band.permutable(), reordered(band.child(), depth + 1));
      }
      List<Filter> children = new ArrayList<>();
      for (Filter filter : ((Sequence) node).children()) {
        boolean holdsTheSum = Trees.names(filter).contains(terms.get(0).name());
        children.add(
            holdsTheSum
                ? new Filter(filter.instances(), reordered(filter.child(), depth))
                : filter);
      }
      return new Sequence(children);
    }

    /** Returns how many of the other statements have to come before all terms. */
    private int first() {
      return table.place() - table.commuting();
    }

    private static Band loops(Piece piece, boolean permutable, Affine... values) {
      List<Member> members = new ArrayList<>();
      for (Affine value : values) {
        members.add(Member.of(Map.of(piece.name(), value)));
      }
      return new Band(members, permutable, new Leaf());
    }

    private ScheduleNode block(Planner planner, Site site) {
      Affine split = table.columnOrder(SPLIT);
      List<Filter> steps = new ArrayList<>();
      for (Piece other : others.subList(0, first())) {
        List<Affine> entry = entry(other.statement());
        steps.add(
            planned(
                planner,
                site,
                other,
                loops(
                    other, false, table.rowOrder(entry.get(0)), table.columnOrder(entry.get(1)))));
      }
      steps.add(
          planned(planner, site, terms.get(0), loops(terms.get(0), true, ROW, split, COLUMN)));
      List<Piece> finishing = others.subList(first(), others.size());
      Map<String, Affine> rows = new LinkedHashMap<>();
      Map<String, Affine> columns = new LinkedHashMap<>();
      List<Filter> atEntry = new ArrayList<>();
      for (Piece other : finishing) {
        rows.put(other.name(), table.rowOrder(entry(other.statement()).get(0)));
        columns.put(other.name(), table.columnOrder(entry(other.statement()).get(1)));
        atEntry.add(Trees.filter(List.of(other), new Leaf()));
      }
      rows.put(terms.get(1).name(), table.rowOrder(ROW));
      rows.put(terms.get(2).name(), table.rowOrder(ROW));
      columns.put(terms.get(2).name(), split);
      Member row = Member.of(rows).withKind(LoopKind.ATOMIC);
      Member column = Member.of(columns);
      Site inRow = site.among(rows.keySet()).inside(List.of(row));
      Site alongRow = inRow.among(columns.keySet());
      atEntry.add(
          planned(
              planner,
              alongRow.inside(List.of(column)),
              terms.get(2),
              loops(terms.get(2), true, COLUMN)));
      Filter fromRows =
          planned(planner, inRow, terms.get(1), loops(terms.get(1), true, split, COLUMN));
      Filter fromOwnRow = alongRow.filter(new Band(List.of(column), true, new Sequence(atEntry)));
      steps.add(
          inRow.filter(new Band(List.of(row), true, new Sequence(List.of(fromRows, fromOwnRow)))));
      return new Sequence(steps);
    }

    private static Filter planned(Planner planner, Site site, Piece piece, Band loops) {
      Site own = site.among(List.of(piece.name()));
      return own.filter(planner.plan(own, loops));
    }
  }
}
