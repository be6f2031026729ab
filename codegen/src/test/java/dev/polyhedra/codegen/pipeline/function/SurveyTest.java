package dev.polyhedra.codegen.pipeline.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Reason;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.optimiser.Bands;
import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.Rewrite;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Candidates;
import dev.polyhedra.codegen.pipeline.region.Details;
import dev.polyhedra.codegen.pipeline.region.Pipeline;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SurveyTest {
  private static IrFunction columns;

  private record Made(String name, BiFunction<Variant, Preferences, Proposal> maker)
      implements Strategy {
    @Override
    public List<Proposal> propose(Variant variant, Preferences preferences) {
      return List.of(maker.apply(variant, preferences));
    }
  }

  @BeforeAll
  static void read() throws IOException {
    String text =
        """
        void f(int n, double c[n], double a[n][n]) {
          for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i++) c[j] += a[i][j];
        }
        """;
    columns = function(text);
  }

  private static Outcome against(Strategy rival) {
    return among(new Candidates(List.of(), List.of(new Bands(), rival)));
  }

  private static Outcome among(Candidates candidates) {
    return new Survey(
            Detector.detect(columns),
            scop -> Pipeline.run(scop, "f", within(15_000_000), candidates))
        .outcomes()
        .get(0);
  }

  /** Plans the loops as they are, or with the sum running backwards, and claims some cycles. */
  private static Strategy claiming(double cycles, int direction) {
    return new Made(
        "rival",
        (variant, preferences) -> {
          Planner planner = new Planner(variant, preferences);
          String name = planner.root().heaviest().name();
          planner.estimate().expect(planner.root().heaviest(), cycles);
          planner.estimate().note("rival");
          Member outer = Member.of(Map.of(name, Affine.dimension(0)));
          Member inner = Member.of(Map.of(name, Affine.dimension(1).times(direction)));
          Band band = new Band(List.of(outer, inner), false, new Leaf());
          return planner.proposal(new Schedule(variant.scop().schedule().domain(), band));
        });
  }

  private static Details.Entry rival(Outcome nest) {
    return nest.attempts().get(0).details().weighed().get(2);
  }

  @Test
  void theFasterPlanIsChosen() {
    assertThat(rival(against(claiming(0.001, 1))).chosen()).isTrue();
    Outcome nest = against(claiming(3, 1));
    assertThat(nest.attempts().get(0).details().weighed())
        .extracting(Details.Entry::chosen)
        .containsExactly(false, true, false);
    assertThat(rival(nest).gain()).isGreaterThan(1);
  }

  @Test
  void anIllegalPlanGivesWayAndIsReported() {
    Outcome nest = against(claiming(0.001, -1));
    assertThat(nest.transformed()).isTrue();
    assertThat(nest.attempts().get(0).notes()).doesNotContain("rival");
    assertThat(rival(nest).problem()).contains("the legality check");
    assertThat(nest.causes()).extracting(Cause::code).containsExactly(Reason.INTERNAL_ERROR);
  }

  @Test
  void aWrongRewriteGivesWayAndIsReported() {
    Rewrite skipping =
        new Rewrite() {
          @Override
          public String name() {
            return "skipping";
          }

          @Override
          public Variant apply(Variant variant, Preferences preferences) {
            Scop scop = variant.scop();
            Statement sum = scop.statements().get(0);
            Constraint isEarly = Affine.dimension(1).atMost(Affine.constant(9));
            List<Piece> few = List.of(Piece.part(sum, "S1", sum.domain().where(isEarly)));
            return variant.rewritten(
                new Splitter(scop).scop(few, scop.schedule().root()), few, "skipped");
          }
        };
    Outcome nest = among(new Candidates(List.of(skipping), List.of(new Bands())));

    assertThat(nest.transformed()).isTrue();
    assertThat(nest.attempts().get(0).notes()).doesNotContain("skipped");
    assertThat(rival(nest).problem()).endsWith("after a rewrite, other values are left in c");
    assertThat(nest.causes()).extracting(Cause::code).containsExactly(Reason.INTERNAL_ERROR);
  }

  @Test
  void aRegionInWhichNothingRunsIsNoFault() {
    Scop never =
        Detector.detect(columns).scops().get(0).within(IntegerSet.parse("[n] -> { : n < 0 }"));
    Attempt attempt = Pipeline.run(never, "f", within(15_000_000), Candidates.AROUND_UNROLLED);

    assertThat(attempt.causes()).extracting(Cause::code).containsExactly(Reason.NO_GAIN);
    assertThat(attempt.details().faults()).isEmpty();
  }

  @Test
  void aStrategyOverItsBudgetDropsOutAlone() {
    Outcome nest =
        against(
            new Made(
                "rival",
                (variant, preferences) -> {
                  Meter.current().spend(Meter.current().remaining() + 1);
                  throw new AssertionError("the budget has not run out");
                }));
    assertThat(nest.transformed()).isTrue();
    assertThat(nest.causes()).isEmpty();
    assertThat(rival(nest).problem()).startsWith("rival needs more than");
  }

  @Test
  void aFusedRegionThatFailsIsTriedNestByNest() throws IOException {
    IrFunction fused =
        function(
            """
        void fused(int n, double a[n][n], double b[n][n]) {
          for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) a[i][j] = b[i][j] + 1;
          for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) b[i][j] = 2 * a[i][j];
        }
        """);
    Survey survey =
        new Survey(
            Detector.detect(fused),
            scop -> {
              boolean holdsSecond =
                  scop.replaced().stream().anyMatch(loop -> loop.origin().position().line() == 3);
              return Pipeline.run(scop, "f", within(holdsSecond ? 1 : 15_000_000));
            });

    assertThat(survey.outcomes()).extracting(Outcome::transformed).containsExactly(true, false);
  }

  private static Settings within(long budget) {
    return Settings.of(Machine.typical(), budget, List.of());
  }

  private static IrFunction function(String text) throws IOException {
    return Workbench.functions(text).get(0);
  }
}
