package dev.polyhedra.codegen.print.ptx;

import static dev.polyhedra.codegen.print.ptx.Ir.constant;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.frontend.interpreter.Interpreter;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.simulator.Device;
import dev.polyhedra.simulator.Dim;
import dev.polyhedra.simulator.LoadedModule;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random kernels leave on the simulator what they leave in the IR's interpreter. */
class RandomKernelsTest {
  private static final int KERNELS = Integer.getInteger("kernels", 300);
  private static final int LENGTH = RandomKernels.THREADS * RandomKernels.CELLS;

  @Test
  void agreeWithTheInterpreter() {
    for (int seed = 0; seed < KERNELS; seed++) {
      GpuKernel kernel = new RandomKernels(seed).next();
      Device device = new Device();
      LoadedModule module = device.load(print(kernel));
      Random random = new Random(seed);
      for (long n :
          new long[] {random.nextInt(-5, 30), random.nextLong() >> random.nextInt(24, 35)}) {
        long other = Samples.random(Type.I64, random);
        long[] data = new long[LENGTH];
        Arrays.setAll(data, i -> Samples.random(Type.I64, random));
        long out = device.upload(data);
        Dim block = Dim.of(RandomKernels.THREADS);
        device.launch(module.kernel(kernel.function().name()), Dim.of(1), block, n, other, out);
        assertThat(device.readLongs(out, LENGTH))
            .as("seed %d with %d and %d", seed, n, other)
            .isEqualTo(interpret(kernel.function(), n, other, data));
      }
    }
  }

  @Test
  void areAcceptedByPtxas(@TempDir Path folder) throws Exception {
    for (int seed = 0; seed < KERNELS / 20; seed++) {
      String ptx = print(new RandomKernels(seed).next());
      assertThat(Assembler.assemble(ptx, Architecture.DEFAULT, folder, "-O0").code()).isNotEmpty();
    }
  }

  private static String print(GpuKernel kernel) {
    return new PtxPrinter(Architecture.DEFAULT, false, false).print(List.of(kernel));
  }

  private static long[] interpret(IrFunction function, long n, long other, long[] data) {
    var memory = new dev.polyhedra.frontend.interpreter.Memory();
    long out = memory.allocate(8L * LENGTH);
    ByteBuffer.wrap(memory.bytes(out)).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(data);
    for (int thread = 0; thread < RandomKernels.THREADS; thread++) {
      Expr number = constant(thread);
      List<Stmt> body =
          new Rewriter() {
            @Override
            public Expr expression(Expr expression) {
              return expression instanceof Expr.Grid ? number : super.expression(expression);
            }
          }.statements(function.body());
      IrFunction one = new IrFunction("f", function.parameters(), Type.VOID, body, Position.NONE);
      new Interpreter(List.of(one), memory).call("f", List.of(n, other, out));
    }
    long[] result = new long[LENGTH];
    Arrays.setAll(result, i -> memory.load(Type.I64, out + 8L * i).longValue());
    return result;
  }
}
