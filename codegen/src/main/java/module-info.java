/** Static control parts in, fast code out. */
@SuppressWarnings("module") // the qualified export names a module that is built later
module dev.polyhedra.codegen {
  requires static org.jspecify;
  requires transitive dev.polyhedra.frontend;

  exports dev.polyhedra.codegen;
  exports dev.polyhedra.codegen.machine;
  exports dev.polyhedra.codegen.command to
      dev.polyhedra.cli;
}
