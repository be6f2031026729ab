package dev.polyhedra.core.tasks;

import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.yaml.tree.StatementNames;
import dev.polyhedra.core.yaml.tree.TreeWriter;

/** A tree that the scheduler made, whose text is what isl reads. */
record WrittenTree(Schedule schedule, StatementNames names) {
  @Override
  public String toString() {
    return TreeWriter.write(schedule, names);
  }
}
