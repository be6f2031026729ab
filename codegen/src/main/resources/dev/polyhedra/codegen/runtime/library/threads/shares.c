#include "system/linux.c"
#include "system/modes.c"

/*
 * Divides loops among a team. Its threads wait for work to be finished, never for one another, so
 * one that starts late or loses its processor holds up no more than the iterations it has taken.
 *
 * Every thread passes the same loops in the same order, and numbers their iterations on from loop
 * to loop. A loop is cut into ranges, each with a slot that holds the first number not yet taken.
 * As numbers only grow, slots are never reset, and a thread that lags finds its loops empty.
 */
#define POLYHEDRA_SLOTS 128
/* Pauses before a thread takes from others' ranges, and before it yields; yields before it naps. */
#define POLYHEDRA_PATIENCE 48
#define POLYHEDRA_SPINS 400
#define POLYHEDRA_YIELDS 4000

struct polyhedra_slot {
  long count;
} __attribute__((__aligned__(64)));

struct polyhedra_board {
  struct polyhedra_slot finished, next[POLYHEDRA_SLOTS];
};

/* One thread's view of the team that runs a region. */
struct polyhedra_worker {
  struct polyhedra_board *board;
  long rank, size;
  long first, step;     /* of the current loop's counter */
  long begin, end;      /* the numbers of its iterations */
  long ranges, emptied; /* how many it is cut into, and how many of those are known to be taken */
  long held;            /* the iterations taken since the last report */
  unsigned long waited;
};

/* Tells the team what this worker has done, and waits a while for the rest. */
static int polyhedra_is_finished(struct polyhedra_worker *worker, int pauses) {
  long *finished = &worker->board->finished.count;
  if (worker->held) {
    __atomic_fetch_add(finished, worker->held, __ATOMIC_RELEASE);
    worker->held = 0;
  }
  for (; __atomic_load_n(finished, __ATOMIC_ACQUIRE) < worker->end; polyhedra_pause())
    if (pauses-- == 0)
      return 0;
  return 1;
}

static __attribute__((__noinline__)) void polyhedra_wait(struct polyhedra_worker *worker) {
  static const long nap[2] = {0, 50000};
  unsigned long began;
  long round;
  if (polyhedra_is_finished(worker, 0))
    return;
  began = polyhedra_ticks();
  for (round = 0; !polyhedra_is_finished(worker, round ? 0 : POLYHEDRA_SPINS); round++) {
    if (round < POLYHEDRA_YIELDS)
      polyhedra_linux(POLYHEDRA_YIELD, 0, 0, 0);
    else
      polyhedra_linux(POLYHEDRA_NANOSLEEP, (long) nap, 0, 0);
  }
  worker->waited += polyhedra_ticks() - began;
}

/* Waits until the iterations of all loops so far have been run. */
POLYHEDRA_HELPER void polyhedra_barrier(struct polyhedra_worker *worker) {
  if (worker->size > 1)
    polyhedra_wait(worker);
}

/* Starts a loop whose iterations go out in order, a few at a time. A barrier need not follow it. */
POLYHEDRA_HELPER void polyhedra_deal(struct polyhedra_worker *worker, long first, long last,
                                     long step) {
  worker->first = first;
  worker->step = step;
  worker->begin = worker->end;
  worker->end += last < first ? 0 : (last - first) / step + 1;
  worker->ranges = 1;
  worker->emptied = last < first;
}

/* Starts a loop of which each thread has a range. Who ends early helps with those of the others. */
POLYHEDRA_HELPER void polyhedra_share(struct polyhedra_worker *worker, long first, long last,
                                      long step) {
  polyhedra_deal(worker, first, last, step);
  worker->ranges = last < first ? 1 : polyhedra_min(worker->size, POLYHEDRA_SLOTS);
}

/* Takes a third of what is left of a range, or much less of a dealt loop. Returns how many. */
static long polyhedra_take_from(struct polyhedra_worker *worker, long range, long *number) {
  long count = worker->end - worker->begin, *slot = &worker->board->next[range].count;
  long each = count / worker->ranges, extra = count % worker->ranges;
  long from = worker->begin + range * each + polyhedra_min(range, extra);
  long to = from + each + (range < extra), next = __atomic_load_n(slot, __ATOMIC_RELAXED), taken;
  do {
    *number = polyhedra_max(next, from);
    if (*number >= to)
      return 0;
    taken = (to - *number - 1) / (worker->ranges == 1 ? 8 * worker->size : 3) + 1;
  } while (!__atomic_compare_exchange_n(slot, &next, *number + taken, 0, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED));
  return taken;
}

static __attribute__((__noinline__))
long polyhedra_take_some(struct polyhedra_worker *worker, long *number) {
  while (worker->emptied < worker->ranges) {
    long range = (worker->rank + worker->emptied) % worker->ranges;
    long taken = polyhedra_take_from(worker, range, number);
    worker->held += taken;
    if (taken)
      return taken;
    worker->emptied++;
    /* Looking at the other slots would slow their owners, who are likely to end at this moment. */
    if (worker->ranges > 1 &&
        polyhedra_is_finished(worker, worker->emptied == 1 ? POLYHEDRA_PATIENCE : 0))
      break;
  }
  return 0;
}

/* Takes the next values of the current loop's counter, if any are left. */
POLYHEDRA_HELPER int polyhedra_take(struct polyhedra_worker *worker, long *first, long *last) {
  long number = worker->begin, taken;
  if (worker->size > 1) {
    taken = polyhedra_take_some(worker, &number);
  } else {
    taken = worker->end - number;
    worker->begin = worker->end;
    number = worker->begin;
  }
  *first = worker->first + (number - worker->begin) * worker->step;
  *last = *first + (taken - 1) * worker->step;
  return taken > 0;
}

/* Whether this worker is the one to run a loop of one iteration. */
POLYHEDRA_HELPER int polyhedra_take_only(struct polyhedra_worker *worker) {
  long first, last;
  return polyhedra_take(worker, &first, &last);
}
