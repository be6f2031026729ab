/** The mathematics: integer sets and maps, dependences, schedules and loop generation. */
@SuppressWarnings("module") // the modules that it exports to are built later
module dev.polyhedra.core {
  requires static transitive org.jspecify;

  exports dev.polyhedra.core;
  exports dev.polyhedra.core.affine;
  exports dev.polyhedra.core.sets;
  exports dev.polyhedra.core.transform;
  exports dev.polyhedra.core.tasks;
  exports dev.polyhedra.core.meter to
      dev.polyhedra.frontend,
      dev.polyhedra.codegen;
  exports dev.polyhedra.core.loops.generator to
      dev.polyhedra.codegen;
  exports dev.polyhedra.core.loops to
      dev.polyhedra.codegen;
  exports dev.polyhedra.core.schedule to
      dev.polyhedra.frontend,
      dev.polyhedra.codegen;
  exports dev.polyhedra.core.dependence to
      dev.polyhedra.codegen;
  exports dev.polyhedra.core.legality to
      dev.polyhedra.codegen;
  exports dev.polyhedra.core.scheduler to
      dev.polyhedra.codegen;
}
