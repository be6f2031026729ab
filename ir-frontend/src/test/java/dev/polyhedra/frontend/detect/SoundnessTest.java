package dev.polyhedra.frontend.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.frontend.Sources;
import dev.polyhedra.frontend.interpreter.Fault;
import dev.polyhedra.frontend.interpreter.Interpreter;
import dev.polyhedra.frontend.interpreter.Memory;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.IrPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.llvm.RaisedFunction;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whenever a SCoP's assumptions hold, its model computes what the interpreter does. */
class SoundnessTest {
  private static final int FIRST_SEED = Integer.getInteger("polyhedra.firstSeed", 0);
  private static final int PROGRAMS = Integer.getInteger("polyhedra.programs", 150);
  private static final int INPUTS = 5;
  private static final int WORDS = 64 * RandomNests.ROW;
  private static final long STEPS = 4_000;

  private int compared;
  private int agreed;
  private int guarded;

  /** Arguments, with {@code b} at that many words from {@code a}. */
  private record Input(int n, int m, int u, int w, int shift) {}

  private record Result(Number value, byte[] memory) {}

  @Test
  void modelsOfRandomNestsComputeTheSame() {
    List<String> sources = new ArrayList<>();
    for (int seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
      sources.add(RandomNests.function("f" + seed, seed));
    }
    List<IrFunction> functions = Sources.read(String.join("", sources));
    assertThat(functions).hasSize(PROGRAMS);
    for (int i = 0; i < PROGRAMS; i++) {
      try {
        check(functions.get(i), Detector.detect(functions.get(i)), new Random(FIRST_SEED + i));
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError(sources.get(i) + e.getMessage(), e);
      }
    }
    assertThat(agreed).as("runs of a model").isGreaterThan(PROGRAMS);
    assertThat(guarded).as("runs that an assumption stopped").isGreaterThan(PROGRAMS / 10);
  }

  /** The C reader's function says what the raised one, and its models, have to compute. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "clang-22 -O2 -Xclang -disable-llvm-passes -fsanitize=undefined",
        "clang-14 -O2 -Xclang -disable-llvm-passes -g",
        "clang-22 -O1 -g",
        "clang-14 -O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops"
      })
  void nestsFromLlvmIrComputeTheSame(String compiler) {
    int first = FIRST_SEED + Math.floorMod(compiler.hashCode(), 1000) * PROGRAMS;
    List<String> sources = new ArrayList<>();
    for (int i = 0; i < PROGRAMS / 5; i++) {
      sources.add(RandomNests.function("f" + i, first + i));
    }
    String text = String.join("", sources);
    List<IrFunction> functions = Sources.read(text);
    Map<String, RaisedFunction> raised = Sources.raise(Sources.emitLlvm(compiler, ".c", text));
    for (int i = 0; i < sources.size(); i++) {
      RaisedFunction function = raised.get("f" + i);
      try {
        // LLVM removes some loops, and leaves others with jumps that the interpreter cannot run.
        if (function != null && !holdsOpaque(function.function())) {
          check(functions.get(i), function.detect(), new Random(first + i));
        }
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError(sources.get(i) + IrPrinter.print(function.function()) + e, e);
      }
    }
    assertThat(compared).as("runs of a raised function").isGreaterThan(sources.size());
  }

  @Test
  void aLoopUpToTheHighestAddressIsNotTakenToBeEmpty() {
    IrFunction written =
        Sources.read(
                """
            unsigned f(int n, int m, unsigned u, int w, char *a, char *b) {
              char *end = u < 2 ? (char *) -1 : a + m;
              for (int i = 0; i < n && a < end; i++) *a++ = 7;
              return 0;
            }
            """)
            .get(0);

    for (int seed = 0; seed < 4; seed++) {
      check(written, Detector.detect(written), new Random(seed));
    }

    assertThat(agreed).as("runs of the model").isGreaterThan(INPUTS);
  }

  private static boolean holdsOpaque(IrFunction function) {
    return Nodes.expressions(function.body()).stream().anyMatch(Expr.Opaque.class::isInstance)
        || Nodes.statements(function.body()).stream()
            .anyMatch(
                node ->
                    node instanceof Stmt.Opaque opaque && opaque.kind() == Stmt.Opaque.Kind.GOTO);
  }

  private void check(IrFunction original, Detector detector, Random random) {
    IrFunction function = detector.function();
    for (int i = 0; i < INPUTS; i++) {
      Input input =
          new Input(
              random.nextInt(8) - 1,
              random.nextInt(7) - 1,
              random.nextInt(5),
              random.nextInt(5) == 0 ? 9 : RandomNests.ROW,
              random.nextInt(5) == 0 ? random.nextInt(3) : WORDS / 2);
      Result expected;
      try {
        expected = Budget.within(STEPS, () -> run(original, input));
      } catch (Fault | BudgetExceededException undefinedOrLong) {
        continue;
      }
      assertSame(run(function, input), expected, "normalised, " + input);
      compared++;
      for (Scop scop : detector.scops()) {
        if (ModelRun.isTopLevel(function, scop) && !scop.isIrregular()) {
          Optional<IrFunction> model =
              new ModelRun(function, scop, probe -> run(probe, input).value()).replaced();
          model.ifPresent(replaced -> assertSame(run(replaced, input), expected, input.toString()));
          agreed += model.isPresent() ? 1 : 0;
          guarded += model.isPresent() ? 0 : 1;
        }
      }
    }
  }

  private static void assertSame(Result actual, Result expected, String input) {
    assertThat(actual.value().intValue()).as(input).isEqualTo(expected.value().intValue());
    assertThat(Arrays.mismatch(actual.memory(), expected.memory())).as(input).isEqualTo(-1);
  }

  private static Result run(IrFunction function, Input input) {
    Memory memory = new Memory();
    long pool = memory.allocate(4 * WORDS);
    new Random(1).nextBytes(memory.bytes(pool));
    long a = pool + WORDS;
    List<Number> arguments =
        List.of(input.n(), input.m(), input.u(), input.w(), a, a + 4L * input.shift());
    Number value = new Interpreter(List.of(function), memory).call(function.name(), arguments);
    return new Result(value, memory.bytes(pool));
  }
}
