package dev.polyhedra.codegen.print.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.StartUp;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreludeTest {
  @ParameterizedTest
  @ValueSource(strings = {StartUp.THREADS, StartUp.BUFFERS, StartUp.CODE, Stmt.Fork.MOST_THREADS})
  void itDefinesWhatAGuardAsksEvenIfTheRegionNeverForks(String function) {
    Expr question = new Expr.Call(Type.I32, function, List.of(), false, Position.NONE);
    List<Stmt> body = List.of(new Stmt.Return(question, Origin.NONE));
    IrFunction entry = new IrFunction("entry", List.of(), Type.I32, body, Position.NONE);
    Expr.Call call = new Expr.Call(Type.I32, "entry", List.of(), false, Position.NONE);
    Region region = new Region(List.of(entry), call, List.of(), List.of(), Choice.NONE, null, null);

    assertThat(CPrinter.ofOwnFile(false).prelude(List.of(region)))
        .contains("int " + function + "(");
  }
}
