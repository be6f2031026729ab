/** Programs in, static control parts out. */
@SuppressWarnings("module") // the qualified exports name a module that is built later
module dev.polyhedra.frontend {
  requires static org.jspecify;
  requires transitive dev.polyhedra.core;

  exports dev.polyhedra.frontend;
  exports dev.polyhedra.frontend.c to
      dev.polyhedra.codegen;
  exports dev.polyhedra.frontend.c.token to
      dev.polyhedra.codegen;
  exports dev.polyhedra.frontend.interpreter to
      dev.polyhedra.codegen;
  exports dev.polyhedra.frontend.llvm to
      dev.polyhedra.codegen;
  exports dev.polyhedra.frontend.llvm.syntax to
      dev.polyhedra.codegen;
  exports dev.polyhedra.frontend.passes to
      dev.polyhedra.codegen;
  exports dev.polyhedra.frontend.scop to
      dev.polyhedra.codegen;
  exports dev.polyhedra.frontend.detect to
      dev.polyhedra.codegen;
  exports dev.polyhedra.frontend.passes.inline to
      dev.polyhedra.codegen;
  exports dev.polyhedra.frontend.ir to
      dev.polyhedra.codegen;
}
