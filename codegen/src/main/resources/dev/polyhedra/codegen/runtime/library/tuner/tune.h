#include "system/clock.c"
#include "tuner/sizes.h"

/*
 * What a region needs of the tuner. The library behind it is printed by "polyhedra runtime".
 *
 *   long trial[POLYHEDRA_TRIAL_WORDS];
 *   const long *sizes = polyhedra_tune_begin(&tiling, work, extents, trial);
 *   ... the loops ...
 *   polyhedra_tune_end(trial);
 */
#define POLYHEDRA_TRIAL_WORDS 4

/* The number goes up with any change to this file's interface, or to struct polyhedra_tiling. */
#define POLYHEDRA_RUNTIME(name) POLYHEDRA_SYMBOL("runtime1_" name)

/* A way past the library for calls with some amount of work. A tiling's state is a list of them. */
struct polyhedra_shortcut {
  struct polyhedra_shortcut *next;
  double least, beyond;
  const long *sizes; /* null while it is closed */
  unsigned odds;     /* of 2^32 calls, those that are still timed */
};

extern const long *polyhedra_tune_enter(struct polyhedra_tiling *, double work, const long *extents,
                                        int threads, long *trial) POLYHEDRA_RUNTIME("enter");
extern void polyhedra_tune_leave(const long *trial) POLYHEDRA_RUNTIME("leave");

/* Returns the sizes for a call with this much work, and with loops of about these lengths. */
POLYHEDRA_HELPER const long *polyhedra_tune_begin(struct polyhedra_tiling *tiling, double work,
                                                  const long *extents, long *trial) {
  unsigned dice;
  struct polyhedra_shortcut *shortcut =
      (struct polyhedra_shortcut *) __atomic_load_n(&tiling->state, __ATOMIC_ACQUIRE);
  trial[0] = 0;
  if (tiling->given)
    return tiling->current;
  dice = polyhedra_dice();
  for (; shortcut; shortcut = shortcut->next) {
    const long *sizes = __atomic_load_n(&shortcut->sizes, __ATOMIC_ACQUIRE);
    if (sizes && work >= shortcut->least && work < shortcut->beyond &&
        dice > __atomic_load_n(&shortcut->odds, __ATOMIC_RELAXED))
      return sizes;
  }
#ifdef POLYHEDRA_FORKS
  return polyhedra_tune_enter(tiling, work, extents, polyhedra_team_size(), trial);
#else
  return polyhedra_tune_enter(tiling, work, extents, 1, trial);
#endif
}

POLYHEDRA_HELPER void polyhedra_tune_end(const long *trial) {
  if (trial[0])
    polyhedra_tune_leave(trial);
}
