/** Generators and assertions for property tests of loop transformations. */
module dev.polyhedra.testkit {
  requires static org.jspecify;
  requires transitive dev.polyhedra.codegen;
  requires transitive net.jqwik.api;

  exports dev.polyhedra.testkit;

  provides net.jqwik.api.providers.ArbitraryProvider with
      dev.polyhedra.testkit.provider.SampleProvider;
}
