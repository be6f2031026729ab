package dev.polyhedra.codegen.plan.check;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.optimiser.expand.Privatisation;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The check takes right rewrites, and finds each kind of planted fault. */
class EquivalenceTest {
  private static final Affine I = Affine.dimension(0);
  private static final Affine J = Affine.dimension(1);

  /** Has one statement, whose rows depend on each other. */
  private static Scop columns;

  /** Passes a row from S0 to S1, and leaves the last one behind. */
  private static Scop scratch;

  /** Only reads its second array. */
  private static Scop doubling;

  @BeforeAll
  static void read() throws IOException {
    String text =
        """
        void columns(int n, double a[n][n]) {
          for (int i = 1; i < n; i++) for (int j = 0; j < n; j++) a[i][j] += a[i - 1][j];
        }
        void scratch(int n, double a[n][n], double row[n]) {
          for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) row[j] = 2 * a[i][j];
            for (int j = 0; j < n; j++) a[i][j] = row[n - 1 - j] + 1;
          }
        }
        void doubling(int n, double a[n], double b[n]) {
          for (int i = 0; i < n; i++) a[i] = 2 * b[i];
        }
        """;
    List<Scop> scops = Workbench.scops(text);
    columns = scops.get(0);
    scratch = scops.get(1);
    doubling = scops.get(2);
  }

  private static Optional<String> inOrder(Affine outer, Affine inner) {
    List<Member> loops =
        List.of(Members.of(List.of("S0"), outer), Members.of(List.of("S0"), inner));
    Scop after = Trees.reordered(columns, new Band(loops, false, new Leaf()));
    return new Equivalence(columns, after, List.of()).fault();
  }

  @Test
  void anOrderMustKeepTheFlowOfValues() {
    assertThat(inOrder(J.negate(), I)).isEmpty();
    assertThat(inOrder(I.negate(), J)).hasValue("S0 reads other values of a");
  }

  /** Splits the columns into those up to one and those from another on, in that order. */
  private static Optional<String> split(int lastOfFirst, int firstOfSecond) {
    Statement whole = columns.statement("S0");
    List<Piece> pieces =
        List.of(
            Piece.part(whole, "S1", whole.domain().where(J.atMost(Affine.constant(lastOfFirst)))),
            Piece.part(
                whole, "S2", whole.domain().where(J.atLeast(Affine.constant(firstOfSecond)))));
    Scop tied = new Splitter(columns).scop(pieces, columns.schedule().root());
    List<Filter> parts =
        pieces.stream().map(piece -> Trees.inOwnLoops(piece.statement(), 0)).toList();
    return new Equivalence(columns, Trees.reordered(tied, new Sequence(parts)), pieces).fault();
  }

  @Test
  void piecesMustHaveEachInstanceOnce() {
    assertThat(split(999, 1000)).isEmpty();
    assertThat(split(999, 1001)).hasValue("other values are left in a");
    assertThat(split(1000, 1000)).hasValue("S2 reads other values of a");
  }

  @Test
  void aStatementMayNotBeInvented() {
    Piece piece = Piece.part(columns.statement("S0"), "S1", columns.statement("S0").domain());
    Scop after = new Splitter(columns).scop(List.of(piece), columns.schedule().root());
    Piece shifted = new Piece(piece.statement(), "S0", List.of(I, J.plus(1)));

    assertThat(new Equivalence(columns, after, List.of(piece)).fault()).isEmpty();
    assertThat(new Equivalence(columns, after, List.of()).fault())
        .hasValue("S1 does what no old instance does");
    assertThat(new Equivalence(columns, after, List.of(shifted)).fault())
        .hasValue("S1 does what no old instance does");
  }

  @Test
  void copiesAreSeenThroughAndMustBeWrittenBack() {
    List<Privatisation.Scratch> row = List.of(new Privatisation.Scratch("row", "S0", 1));
    Scop copied = new Privatisation(scratch, Variant.analyse(scratch), row).scop();
    List<Piece> withoutWriter = Piece.whole(copied.statements().subList(0, 2));
    Scop forgetful = new Splitter(copied).scop(withoutWriter, copied.schedule().root());

    assertThat(copied.statements()).hasSize(3);
    assertThat(new Equivalence(scratch, copied, List.of()).fault()).isEmpty();
    assertThat(new Equivalence(scratch, forgetful, List.of()).fault())
        .hasValue("other values are left in row");
  }

  @Test
  void aReadMayNotGoToAnotherElement() {
    Statement reader = scratch.statement("S1");
    List<Access> accesses = new ArrayList<>(reader.accesses());
    accesses.replaceAll(
        access ->
            access.isRead() ? Accesses.redirected(access, access.array(), List.of(J)) : access);
    List<Statement> statements =
        List.of(scratch.statement("S0"), Accesses.replaced(reader, accesses));
    Scop after = scratch.with(scratch.arrays(), statements, scratch.schedule());

    assertThat(new Equivalence(scratch, after, List.of()).fault())
        .hasValue("S1 reads other values of row");
  }

  @Test
  void aCopyMayNotGoToAnArrayThatWasOnlyRead() {
    Statement sum = doubling.statement("S0");
    IntegerSet domain = sum.domain().withTuple(sum.domain().tuple().withName("S1"));
    Map<Boolean, ScopArray> byWritten =
        doubling.arrays().stream().collect(toMap(ScopArray::written, array -> array));
    Access from = Accesses.of(byWritten.get(true), Access.Kind.READ, List.of(I), domain);
    Access to = Accesses.of(byWritten.get(false), Access.Kind.MUST_WRITE, List.of(I), domain);
    Statement copy = Accesses.copy(from, to, domain, sum.dimensionNames(), sum.position());
    Schedule order =
        new Schedule(
            UnionSet.of(List.of(sum.domain(), domain)),
            new Sequence(List.of(Trees.inOwnLoops(sum, 0), Trees.inOwnLoops(copy, 0))));
    Scop after = doubling.with(doubling.arrays(), List.of(sum, copy), order);
    assertThat(new Equivalence(doubling, after, List.of()).fault())
        .hasValue("other values are left in b");
  }
}
