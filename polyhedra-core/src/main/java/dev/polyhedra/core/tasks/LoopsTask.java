package dev.polyhedra.core.tasks;

import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.LoopPrinter;
import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.yaml.Yaml;
import dev.polyhedra.core.yaml.tree.StatementNames;
import dev.polyhedra.core.yaml.tree.TreeReader;

/** The loop generation problem of an {@code .st} file. */
record LoopsTask(Schedule schedule, StatementNames names) implements Task {
  /** Loops, which print as C that calls the statements by the file's names. */
  private record Answer(LoopNode loops, StatementNames names) {
    @Override
    public String toString() {
      return LoopPrinter.toC(loops, statement -> names.original(statement).name());
    }
  }

  static LoopsTask read(Yaml.Mapping file) {
    StatementNames names = new StatementNames();
    return new LoopsTask(TreeReader.readExtended(file, names), names);
  }

  @Override
  public Object run() {
    return new Answer(LoopGenerator.endless(schedule), names);
  }
}
