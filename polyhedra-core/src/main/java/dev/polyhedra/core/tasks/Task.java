package dev.polyhedra.core.tasks;

import dev.polyhedra.core.NoScheduleException;
import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.yaml.Yaml;
import dev.polyhedra.core.yaml.YamlReader;

/**
 * A problem in one of isl's task files, read but not yet solved. A task is immutable.
 *
 * <pre>{@code
 * Task task = Task.parse(Task.Kind.SCHEDULE, Files.readString(Path.of("gemm.sc")));
 * System.out.print(task.run());
 * }</pre>
 */
public sealed interface Task permits FlowTask, ScheduleTask, LoopsTask {
  /** What a file asks for. */
  enum Kind {
    /** The dataflow between accesses, in an {@code .ai} file. */
    FLOW,
    /** A schedule tree that meets constraints, in an {@code .sc} file. */
    SCHEDULE,
    /** The loops of a schedule tree, in an {@code .st} file. */
    LOOPS
  }

  /**
   * Reads the text of a task file.
   *
   * @param kind what the text asks for
   * @param text the whole file
   * @return the task
   * @throws NotationException if the text is not such a task; the offset counts from its start
   */
  static Task parse(Kind kind, String text) {
    Yaml.Mapping file = YamlReader.read(text);
    return switch (kind) {
      case FLOW -> FlowTask.read(file);
      case SCHEDULE -> ScheduleTask.read(file);
      case LOOPS -> LoopsTask.read(file);
    };
  }

  /**
   * Solves the problem in full.
   *
   * @return the answer, whose {@code toString} gives it as lines of text in isl's form
   * @throws NoScheduleException if no schedule is found that meets the constraints
   * @throws UnboundedException if a loop would have no first iteration
   */
  Object run();
}
