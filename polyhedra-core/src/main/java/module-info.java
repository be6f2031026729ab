/** The mathematics: integer sets and maps, dependences, schedules and loop generation. */
module dev.polyhedra.core {
  requires static org.jspecify;

  exports dev.polyhedra.core;
  exports dev.polyhedra.core.affine;
  exports dev.polyhedra.core.sets;
}
