/*
 * Where a profiled process keeps its times until they are saved. All are nanoseconds of CPU time.
 *
 * A process shares its books with its forked children. Whoever ends saves what is there and clears
 * it, so nothing counts twice, and a child that ends by _exit or exec still counts.
 */

#include "profile/probes.h"
#include "storage/paths.c"
#include "system/linux.c"

enum {
  POLYHEDRA_MOST_LOOPS = 1 << 19,
  POLYHEDRA_MOST_THREADS = 1 << 13,
  POLYHEDRA_MOST_MODULES = 1 << 10
};

struct polyhedra_account {
  long ran;
  long time;
  long time_with[POLYHEDRA_TRAIT_BITS];
};

struct polyhedra_books {
  long time; /* in loops or not */
  long runs;
  long news; /* not 0 if a loop has been loaded, or has first run, since the last save */
  unsigned last_number;
  struct polyhedra_account accounts[POLYHEDRA_MOST_LOOPS]; /* by number; 0 is outside all loops */
};

/* The executable or a shared library. Each has a copy of this code, and all share the process. */
struct polyhedra_module {
  struct polyhedra_thread nobody; /* what polyhedra_self points to at first; never written */
  unsigned long signature;
  struct polyhedra_process *process; /* null while the module is not profiled */
  struct polyhedra_unit *units;
  int loaded; /* how many of those */
  const char *name;
  unsigned long build;
};

struct polyhedra_sampler {
  struct polyhedra_module *owner; /* whose code it runs; null if it does not run */
  int id;                         /* Linux clears it when the thread has ended */
  int is_ready, stopping, impossible;
  long control_block[512]; /* stands where the C library's would, for a stack protector to read */
  long stack[8192] __attribute__((__aligned__(16)));
};

struct polyhedra_process {
  struct polyhedra_thread threads[POLYHEDRA_MOST_THREADS];
  int thread_count; /* no later record has been used */
  int id;
  int parent;   /* the process that it shares the books with, if it was forked */
  int holder;   /* the thread that is saving, or changing the modules or the sampler */
  int warned;   /* then nothing more is saved */
  long settled; /* how much of the process's clock is in the books, or written off */
  long orphan;  /* see polyhedra_catch_up */
  unsigned last_sample; /* a state; before a term's first sample, that at its start */
  long probe_cost;
  unsigned key; /* a pthread_key_t, which tells of the end of a thread */
  struct polyhedra_module *key_owner; /* whose code that runs; null if there is no key */
  struct polyhedra_books *books;
  struct polyhedra_module *modules[POLYHEDRA_MOST_MODULES];
  int module_count;
  struct polyhedra_sampler sampler;
  char program[4096], folder[POLYHEDRA_PATH_BYTES], profile[POLYHEDRA_PATH_BYTES];
};

#define POLYHEDRA_SIGNATURE 0x31666f7250796850UL /* "PhyProf1", as in POLYHEDRA_PROFILER */

extern struct polyhedra_module polyhedra_module POLYHEDRA_PROFILER("module");
__attribute__((__weak__)) struct polyhedra_module polyhedra_module = {{0}, POLYHEDRA_SIGNATURE};
__attribute__((__weak__)) POLYHEDRA_THREAD_LOCAL struct polyhedra_thread *polyhedra_self =
    &polyhedra_module.nobody;

#define POLYHEDRA_ADD(counter, amount) __atomic_fetch_add(&(counter), amount, __ATOMIC_RELAXED)
#define POLYHEDRA_SWAP(place, value) __atomic_exchange_n(&(place), value, __ATOMIC_RELAXED)
#define POLYHEDRA_READ(place) __atomic_load_n(&(place), __ATOMIC_SEQ_CST)
#define POLYHEDRA_WRITE(place, value) __atomic_store_n(&(place), value, __ATOMIC_SEQ_CST)

/* A child of vfork or of a bare clone has its parent's records, and must leave them alone. */
static int polyhedra_is_own(const struct polyhedra_process *process) {
  return polyhedra_linux(POLYHEDRA_GETPID, 0, 0, 0) == process->id;
}

/* Sleeps while a word has a value, for less than a second. */
static POLYHEDRA_BARE void polyhedra_wait(int *word, int value, long nanoseconds) {
  long limit[2];
  limit[0] = 0;
  limit[1] = nanoseconds;
  polyhedra_system_call(POLYHEDRA_FUTEX, (long) word, 0, value, (long) limit, 0, 0);
}

/* Sets a flag, and wakes the thread that waits for it. */
static POLYHEDRA_BARE void polyhedra_raise(int *flag) {
  const int wake = 1;
  POLYHEDRA_WRITE(*flag, 1);
  polyhedra_linux(POLYHEDRA_FUTEX, (long) flag, wake, 1);
}

/*
 * Returns whether this thread has become the holder. It fails at once if it was that before, as when
 * SQLite itself has probes. The holder may be waiting for the loader, so none waits for ever.
 */
static int polyhedra_hold(struct polyhedra_process *process, int milliseconds) {
  int id = (int) polyhedra_linux(POLYHEDRA_GETTID, 0, 0, 0), holder = 0;
  while (!__atomic_compare_exchange_n(&process->holder, &holder, id, 0, __ATOMIC_SEQ_CST,
                                      __ATOMIC_SEQ_CST)) {
    if (holder == id || milliseconds-- == 0)
      return 0;
    polyhedra_wait(&process->holder, holder, 1000000);
    holder = 0;
  }
  return 1;
}

static void polyhedra_release(struct polyhedra_process *process) {
  POLYHEDRA_WRITE(process->holder, 0);
}

/* Returns -1 if there is no such clock. */
static POLYHEDRA_BARE long polyhedra_read_clock(long clock) {
  long now[2];
  now[0] = now[1] = 0;
  if (polyhedra_linux(POLYHEDRA_CLOCK_GETTIME, clock, (long) now, 0) < 0)
    return -1;
  return now[0] * 1000000000 + now[1];
}

static POLYHEDRA_BARE long polyhedra_wall_time(void) {
  return polyhedra_read_clock(1); /* CLOCK_MONOTONIC */
}

static long polyhedra_process_time(void) {
  return polyhedra_read_clock(2); /* CLOCK_PROCESS_CPUTIME_ID */
}

/* Returns -1 if the thread has ended, or belongs to another process, as after vfork. */
static POLYHEDRA_BARE long polyhedra_thread_time(int id) {
  return polyhedra_read_clock(~(long) id * 8 + 6); /* as pthread_getcpuclockid has it */
}

/* Leaves a thread's time up to now out of the books, and returns how much that is. */
static POLYHEDRA_BARE long polyhedra_write_off(struct polyhedra_process *process,
                                               struct polyhedra_thread *thread, long now) {
  long spent = now < 0 ? 0 : now - POLYHEDRA_SWAP(thread->charged, now);
  POLYHEDRA_ADD(process->settled, spent);
  return spent;
}

/* An amount may be negative, where a probe was quicker than usual. The sums are right. */
static POLYHEDRA_BARE void polyhedra_charge(struct polyhedra_books *books, unsigned state,
                                            long time) {
  struct polyhedra_account *account = &books->accounts[state >> POLYHEDRA_TRAIT_BITS];
  int trait;
  POLYHEDRA_ADD(books->time, time);
  POLYHEDRA_ADD(account->time, time);
  for (trait = 0; trait < POLYHEDRA_TRAIT_BITS; trait++)
    if (state >> trait & 1)
      POLYHEDRA_ADD(account->time_with[trait], time);
}

/*
 * Accounts for a thread's time up to now. If that still waits for a sample, it is an orphan, which
 * joins the next sample of any thread, or else the last one.
 */
static POLYHEDRA_BARE void polyhedra_catch_up(struct polyhedra_process *process,
                                              struct polyhedra_thread *thread) {
  int id = POLYHEDRA_READ(thread->id);
  long spent = id > 0 ? polyhedra_write_off(process, thread, polyhedra_thread_time(id)) : 0;
  if (POLYHEDRA_READ(thread->sampled)) {
    long advance = POLYHEDRA_SWAP(thread->advance, 0);
    POLYHEDRA_ADD(process->orphan, spent - advance);
    POLYHEDRA_ADD(process->settled, -advance);
  } else {
    polyhedra_charge(process->books, thread->state, spent);
  }
}

/* Brings the books up to date. What no thread accounts for was spent outside all loops. */
static POLYHEDRA_BARE void polyhedra_settle(struct polyhedra_process *process) {
  long now;
  int k;
  for (k = 0; k < POLYHEDRA_READ(process->thread_count); k++)
    polyhedra_catch_up(process, &process->threads[k]);
  polyhedra_charge(process->books, POLYHEDRA_READ(process->last_sample),
                   POLYHEDRA_SWAP(process->orphan, 0));
  now = polyhedra_process_time();
  polyhedra_charge(process->books, 0, now - POLYHEDRA_SWAP(process->settled, now));
}
