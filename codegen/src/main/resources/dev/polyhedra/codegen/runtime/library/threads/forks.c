/*
 * Decides whether a region forks, and keeps account of whether its forks have paid. It follows
 * openmp.c or directives.c, either of which says how to fork.
 */

#include "system/linux.c"
#include "system/modes.c"

#define POLYHEDRA_FORKS

/* The cycles that each thread adds to POLYHEDRA_START, the price of a first fork. */
#define POLYHEDRA_START_OF_THREAD 150000L
/* The most that is remembered of gains, and of losses. One fork may lose half of the former. */
#define POLYHEDRA_MOST_CREDIT 30000000.0
#define POLYHEDRA_MOST_DEBT 40000000.0
/* What runs the account into debt counts this many times, so that the next try comes late. */
#define POLYHEDRA_FINE 4
/* A debt is forgiven once this many times as much work has run without threads. */
#define POLYHEDRA_PENANCE 16
/* How long idle threads spin, and the share of that time which it may cost the caller. */
#define POLYHEDRA_SPIN 15000000UL
#define POLYHEDRA_SPIN_SHARE 12

/*
 * The cycles that threads have saved of late. It starts as the price of the first fork, and falls
 * where forks are slow, as on a busy machine. Callers may race for it, as it is only a guide.
 */
static long polyhedra_credit = -POLYHEDRA_START;

struct polyhedra_fork {
  int team, size; /* the threads that wake, and those of them that are to work */
  int home; /* the caller's processor, if no worker need share it; else -1 */
  double cycles;
  unsigned long began, busy; /* the second is summed over the team */
  struct polyhedra_modes modes;
};

/* What a thread keeps while it is in a team. */
struct polyhedra_stint {
  unsigned long began;
  struct polyhedra_modes modes;
};

/* Returns -1 if it is not known. */
static int polyhedra_processor(void) {
  int processor = -1;
  polyhedra_linux(POLYHEDRA_GETCPU, (long) &processor, 0, 0);
  return processor;
}

/* In a virtual machine, Linux may leave a worker on the processor that woke it for milliseconds. */
static __attribute__((__cold__, __noinline__)) void polyhedra_move_from(int processor) {
  unsigned long allowed[16] = {0}, bit = 1UL << processor % 64;
  if (processor >= 16 * 64 ||
      polyhedra_linux(POLYHEDRA_GET_AFFINITY, 0, sizeof allowed, (long) allowed) < 0 ||
      !(allowed[processor / 64] & bit))
    return;
  allowed[processor / 64] &= ~bit;
  if (polyhedra_linux(POLYHEDRA_SET_AFFINITY, 0, sizeof allowed, (long) allowed) == 0) {
    allowed[processor / 64] |= bit;
    polyhedra_linux(POLYHEDRA_SET_AFFINITY, 0, sizeof allowed, (long) allowed);
  }
}

static void polyhedra_spread(void *home) {
  if (*(int *) home >= 0 && polyhedra_rank() != 0 && polyhedra_processor() == *(int *) home)
    polyhedra_move_from(*(int *) home);
}

/* Threads are taken to save half of the work. */
static int polyhedra_can_pay(double cycles, long price) {
  long credit = __atomic_load_n(&polyhedra_credit, __ATOMIC_RELAXED);
  if (cycles <= 0 || (double) (credit - price) + cycles / 2 >= 0)
    return 1;
  credit += (long) (cycles / POLYHEDRA_PENANCE);
  __atomic_store_n(&polyhedra_credit, credit, __ATOMIC_RELAXED);
  return 0;
}

POLYHEDRA_HELPER int polyhedra_can_afford(double cycles) { return polyhedra_can_pay(cycles, 0); }

/* The most threads that a fork would take now. It loads no library if that is one. */
POLYHEDRA_HELPER int polyhedra_most_workers(double threads, double cycles) {
  return (threads <= 0 || threads >= 2) && polyhedra_can_afford(cycles) ? polyhedra_team_size() : 1;
}

/*
 * Starts the threads, if that has not been done and the work repays it. While libgomp waits for a
 * new thread it spins, perhaps on the processor that the thread needs, unless it has more threads
 * than processors. So a team that fills the machine starts with one more, which the next fork ends.
 * Returns the number of processors, or 0 if there are no threads yet.
 */
static int polyhedra_start_threads(int most, double threads, double cycles) {
  static int processors;
  int count = __atomic_load_n(&processors, __ATOMIC_RELAXED), home;
  if (count || !polyhedra_can_pay(cycles, (most - 2) * POLYHEDRA_START_OF_THREAD))
    return count;
  count = polyhedra_processors();
  home = most <= count ? polyhedra_processor() : -1;
  if (threads > 0)
    polyhedra_fork_bare(polyhedra_spread, &home, most + (most == count && polyhedra_spins()));
  __atomic_store_n(&polyhedra_credit, (long) (POLYHEDRA_MOST_CREDIT / 2), __ATOMIC_RELAXED);
  __atomic_store_n(&processors, count, __ATOMIC_RELAXED);
  return count;
}

static int polyhedra_prepare_fork(struct polyhedra_fork *fork, double threads) {
  int most = polyhedra_team_size(), processors;
  /* All threads wake, as a library ends those that a fork leaves out. That grows as their root. */
  if (most < 2 || (threads > 0 && threads < most && threads * threads < most))
    return 0;
  processors = polyhedra_start_threads(most, threads, fork->cycles);
  if (!processors)
    return 0;
  /* Threads that take turns on a processor need far more work between their meetings. */
  if (most > processors && threads > 0 && threads < 16.0 * most)
    most = processors;
  if (most < 2)
    return 0;
  fork->team = most;
  fork->size = threads > 0 && threads < most ? (int) threads : most;
  fork->home = most <= processors ? polyhedra_processor() : -1;
  fork->busy = 1;
  polyhedra_get_modes(&fork->modes);
  fork->began = polyhedra_ticks();
  return 1;
}

/*
 * Returns whether to fork for work that repays so many threads, and takes so many cycles on one.
 * With 0 for threads, all are taken. With 0 for cycles, no account is kept.
 */
POLYHEDRA_HELPER int polyhedra_begin_fork(struct polyhedra_fork *fork, double threads,
                                          double cycles) {
  fork->team = fork->size = 1;
  fork->cycles = cycles;
  return (threads <= 0 || threads >= 2) && polyhedra_can_afford(cycles) &&
         polyhedra_prepare_fork(fork, threads);
}

POLYHEDRA_HELPER void polyhedra_arrive(struct polyhedra_fork *fork, struct polyhedra_stint *stint) {
  if (fork->size > 1) {
    polyhedra_spread(&fork->home);
    polyhedra_get_modes(&stint->modes);
    polyhedra_set_modes(&fork->modes);
    stint->began = polyhedra_ticks();
  }
}

POLYHEDRA_HELPER void polyhedra_depart(struct polyhedra_fork *fork, struct polyhedra_stint *stint) {
  if (fork->size > 1) {
    polyhedra_set_modes(&stint->modes);
    __atomic_fetch_add(&fork->busy, polyhedra_ticks() - stint->began, __ATOMIC_RELAXED);
  }
}

/*
 * Threads that spin between forks slow the caller, where they share its core or its power. Returns
 * what the latest forks have saved too little to make up for that, once it passes one whole spin.
 */
static long polyhedra_unpaid_spinning(unsigned long began, unsigned long ended, long saved) {
  static unsigned long last_end;
  static long surplus;
  const long price = POLYHEDRA_SPIN / POLYHEDRA_SPIN_SHARE;
  unsigned long since = __atomic_load_n(&last_end, __ATOMIC_RELAXED);
  long left = __atomic_load_n(&surplus, __ATOMIC_RELAXED) + (saved > 0 ? saved : 0);
  if (since && since < began)
    left -= began - since < POLYHEDRA_SPIN ? (long) (began - since) / POLYHEDRA_SPIN_SHARE : price;
  left = left < 4 * price ? left : 4 * price;
  __atomic_store_n(&last_end, ended, __ATOMIC_RELAXED);
  __atomic_store_n(&surplus, left < -price ? 0 : left, __ATOMIC_RELAXED);
  return left < -price ? -left : 0;
}

/* Credits the time that the fork has saved, against running the threads' parts in turn. */
POLYHEDRA_HELPER void polyhedra_end_fork(const struct polyhedra_fork *fork) {
  if (fork->size > 1 && fork->cycles > 0) {
    unsigned long ended = polyhedra_ticks();
    double spent = (double) (ended - fork->began);
    double saved = (double) fork->busy - spent;
    double unpaid = (double) polyhedra_unpaid_spinning(fork->began, ended, (long) saved);
    /* A thread that has lost its processor seems to be busy, alone and for far too long. */
    int stalled = saved < spent / 8 && spent > 8 * fork->cycles;
    double credit = (double) __atomic_load_n(&polyhedra_credit, __ATOMIC_RELAXED);
    saved = stalled ? -spent : saved;
    credit += saved < -POLYHEDRA_MOST_CREDIT / 2 ? -POLYHEDRA_MOST_CREDIT / 2 : saved;
    if (credit < 0 && saved < 0)
      credit += (POLYHEDRA_FINE - 1) * saved;
    if (unpaid > 0 && credit > -POLYHEDRA_FINE * unpaid)
      credit = -POLYHEDRA_FINE * unpaid;
    credit = credit > POLYHEDRA_MOST_CREDIT ? POLYHEDRA_MOST_CREDIT : credit;
    credit = credit < -POLYHEDRA_MOST_DEBT ? -POLYHEDRA_MOST_DEBT : credit;
    __atomic_store_n(&polyhedra_credit, (long) credit, __ATOMIC_RELAXED);
  }
}
