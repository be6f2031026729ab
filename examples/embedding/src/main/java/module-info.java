/** Uses Polyhedra as a library. A project on the class path needs no such file. */
module example {
  requires dev.polyhedra.codegen;
}
