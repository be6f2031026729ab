/* What comes before those calls of the C library that a profile must know of. */

#include "profile/modules.c"

/*
 * A program may end in a signal handler that has interrupted malloc, and saving might then hang or
 * crash. So a copy of the process saves. Neither SIGCHLD nor the program's wait tells of it.
 */
static void polyhedra_save_in_copy(struct polyhedra_process *process) {
  const long any_kind = 0x40000000, no_hang = 1, deadly = 9; /* __WALL, WNOHANG, SIGKILL */
  const long patience_ms = 10000;
  unsigned long blocked = polyhedra_block_signals(~0UL);
  long copy = polyhedra_linux(POLYHEDRA_CLONE, 0, 0, 0), waited;
  int status = 0;
  if (copy == 0) {
    polyhedra_save_calmly(process);
    polyhedra_linux(POLYHEDRA_EXIT, process->warned, 0, 0);
  }
  for (waited = 0; copy > 0; waited++) {
    if (polyhedra_linux(POLYHEDRA_WAIT4, copy, (long) &status, any_kind | no_hang) != 0)
      break;
    if (waited == patience_ms)
      polyhedra_linux(POLYHEDRA_KILL, copy, deadly, 0);
    polyhedra_wait(&status, status, 1000000);
  }
  process->warned = status != 0;
  polyhedra_restore_signals(blocked);
}

/* Before _exit or exec. A child leaves the saving to its parent, if that is still there. */
POLYHEDRA_SHARED int polyhedra_before_end(int status) {
  struct polyhedra_process *process = polyhedra_module.process;
  struct polyhedra_thread *self = polyhedra_this_thread(process);
  if (!self || !polyhedra_is_own(process))
    return status;
  if (process->parent && process->parent == polyhedra_linux(POLYHEDRA_GETPPID, 0, 0, 0)) {
    polyhedra_settle(process);
  } else if (polyhedra_hold(process, POLYHEDRA_LONGEST_HOLD_MS)) {
    polyhedra_save_news(process, self, polyhedra_save_in_copy);
    polyhedra_release(process);
  }
  return status;
}

/* Before a call that needs the process to have one thread, or that drops the privileges of all. */
POLYHEDRA_SHARED void polyhedra_before_change(void) {
  struct polyhedra_process *process = polyhedra_module.process;
  if (process && polyhedra_is_own(process) && polyhedra_hold(process, POLYHEDRA_LONGEST_HOLD_MS)) {
    polyhedra_stop_sampler(process);
    polyhedra_release(process);
  }
}
