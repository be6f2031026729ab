package dev.polyhedra.testkit.provider;

import dev.polyhedra.testkit.Generators;
import dev.polyhedra.testkit.MapSample;
import dev.polyhedra.testkit.ProgramSample;
import dev.polyhedra.testkit.ScheduleSample;
import dev.polyhedra.testkit.SetSample;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.providers.ArbitraryProvider;
import net.jqwik.api.providers.TypeUsage;

/** Serves {@code @ForAll} parameters of the sample types. jqwik loads it as a service. */
public final class SampleProvider implements ArbitraryProvider {
  private static final Set<Class<?>> TYPES =
      Set.of(SetSample.class, MapSample.class, ProgramSample.class, ScheduleSample.class);

  @Override
  public boolean canProvideFor(TypeUsage type) {
    return TYPES.contains(type.getRawType());
  }

  @Override
  public Set<Arbitrary<?>> provideFor(TypeUsage type, SubtypeProvider unused) {
    if (type.isOfType(SetSample.class)) {
      return Set.of(Generators.sets(2));
    }
    if (type.isOfType(MapSample.class)) {
      return Set.of(Generators.maps(1, 1));
    }
    if (type.isOfType(ProgramSample.class)) {
      return Set.of(Generators.programs());
    }
    return Set.of(Arbitraries.oneOf(Generators.legalSchedules(), Generators.illegalSchedules()));
  }
}
