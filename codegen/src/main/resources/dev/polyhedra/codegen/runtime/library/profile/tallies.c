/*
 * The commonest values of the nests that versions would serve. Before such a nest stands:
 *
 *   if (polyhedra_is_due(&tally)) polyhedra_count(&tally, probe(arguments, tally.current));
 *
 * A call is due if the books have been charged for its thread since the last such call. So there is
 * a sample for each reading of the clock, and all other calls write nothing.
 */

#include "profile/probes.h"

enum { POLYHEDRA_MOST_VALUES = 8, POLYHEDRA_MOST_COMBINATIONS = 12 };

struct polyhedra_combination {
  long values[POLYHEDRA_MOST_VALUES]; /* the least long stands for any value */
  int samples;
};

struct polyhedra_tally {
  long charged;       /* the clock of the last sample's thread */
  const char *fields; /* the file, the first and the last line, the names, and an empty text */
  int is_busy, is_listed;
  int others; /* the samples with no value that matters, or with rare ones */
  struct polyhedra_tally *next;
  long current[POLYHEDRA_MOST_VALUES];
  struct polyhedra_combination combinations[POLYHEDRA_MOST_COMBINATIONS];
};

/* Also takes the tally for the caller, if it says yes. */
POLYHEDRA_HELPER POLYHEDRA_BARE int polyhedra_is_due(struct polyhedra_tally *tally) {
  return __builtin_expect(__atomic_load_n(&polyhedra_self->charged, __ATOMIC_RELAXED) >=
                              __atomic_load_n(&tally->charged, __ATOMIC_RELAXED), 0) &&
         !__atomic_exchange_n(&tally->is_busy, 1, __ATOMIC_ACQUIRE);
}

/* Returns the combination of the current values. If there is none, the rarest makes way. */
POLYHEDRA_HELPER POLYHEDRA_BARE struct polyhedra_combination *
polyhedra_combination_of(struct polyhedra_tally *tally) {
  struct polyhedra_combination *rarest = tally->combinations, *known = rarest;
  int k;
  for (; known < tally->combinations + POLYHEDRA_MOST_COMBINATIONS; known++) {
    for (k = 0; k < POLYHEDRA_MOST_VALUES && known->values[k] == tally->current[k]; k++)
      continue;
    if (k == POLYHEDRA_MOST_VALUES)
      return known;
    rarest = known->samples < rarest->samples ? known : rarest;
  }
  tally->others += rarest->samples;
  rarest->samples = 0;
  for (k = 0; k < POLYHEDRA_MOST_VALUES; k++)
    rarest->values[k] = tally->current[k];
  return rarest;
}

static POLYHEDRA_BARE __attribute__((__cold__, __noinline__, __unused__))
void polyhedra_count(struct polyhedra_tally *tally, int matters) {
  int *samples = matters ? &polyhedra_combination_of(tally)->samples : &tally->others;
  *samples += *samples < __INT_MAX__ / 2;
  if (!tally->is_listed) {
    tally->is_listed = 1;
    tally->next = __atomic_load_n(&polyhedra_unit.tallies, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(&polyhedra_unit.tallies, &tally->next, tally, 0,
                                        __ATOMIC_RELEASE, __ATOMIC_RELAXED))
      continue;
  }
  __atomic_store_n(&tally->charged, __atomic_load_n(&polyhedra_self->charged, __ATOMIC_RELAXED) + 1,
                   __ATOMIC_RELAXED);
  __atomic_store_n(&tally->is_busy, 0, __ATOMIC_RELEASE);
}
