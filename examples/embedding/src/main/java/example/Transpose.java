package example;

import dev.polyhedra.codegen.Kernel;
import dev.polyhedra.core.transform.Schedule;
import dev.polyhedra.frontend.ArrayHandle;
import dev.polyhedra.frontend.Expression;
import dev.polyhedra.frontend.Program;
import dev.polyhedra.frontend.ProgramBuilder;
import dev.polyhedra.frontend.ScalarType;
import java.util.Arrays;
import java.util.List;

/** Builds a matrix transposition, tiles it, checks it in the interpreter, and prints it as C. */
public final class Transpose {
  private Transpose() {}

  public static void main(String[] arguments) {
    Kernel kernel = Kernel.of(program());
    Schedule original = kernel.scop().original();
    Kernel tiled = kernel.with(original.tile(List.of("i", "j"), 2).parallelise("i_tile"));

    double[] result = new double[9];
    tiled.run(3, new double[] {1, 2, 3, 4, 5, 6, 7, 8, 9}, result);
    if (!Arrays.equals(result, new double[] {1, 4, 7, 2, 5, 8, 3, 6, 9})) {
      throw new AssertionError("not transposed: " + Arrays.toString(result));
    }
    System.out.println("/* parallel loops: " + original.parallelLoops() + " */");
    System.out.print(tiled.toC());
  }

  private static Program program() {
    ProgramBuilder b = new ProgramBuilder("transpose");
    Expression n = b.parameter("n", ScalarType.INT32);
    ArrayHandle from = b.array("from", ScalarType.FLOAT64, n, n);
    ArrayHandle to = b.array("to", ScalarType.FLOAT64, n, n);
    Expression zero = Expression.of(0);
    b.loop("i", zero, n, i -> b.loop("j", zero, n, j -> b.set(to.at(j, i), from.at(i, j))));
    return b.build();
  }
}
