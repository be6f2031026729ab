package dev.polyhedra.codegen.plan;

import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.frontend.scop.Scop;
import java.util.List;

/**
 * How a region is to run.
 *
 * @param notes what was done, in short phrases for the user
 */
public record Plan(Scop scop, Schedule schedule, Work work, List<String> notes) {}
