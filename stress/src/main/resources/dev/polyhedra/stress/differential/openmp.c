/*
 * As much of libgomp as generated code calls, on barriers that ThreadSanitizer understands.
 *
 * It finds a race only between iterations that ran on different threads. So all threads share one
 * processor, and each yields whenever it has taken some iterations. Code from "polyhedra cc" takes
 * them by compare-and-swap, which the linker's --wrap sends here.
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_LOOPS = 1 << 20 };

/* They take turns. With one, a thread that wakes late would seem to follow what others did since. */
static pthread_barrier_t meetings[2];
static void (*work)(void *);
static void *arguments;
static long taken[MOST_LOOPS]; /* for each loop or single construct of the region, in their order */
static int loops_begun;
static __thread int rank, is_inside, loops;
static __thread long first, end, step, chunk;

int omp_get_max_threads(void) { return atoi(getenv("OMP_NUM_THREADS")); }
int omp_get_num_procs(void) { return 64; }
int omp_get_num_threads(void) { return is_inside ? omp_get_max_threads() : 1; }
int omp_in_parallel(void) { return is_inside; }
int omp_get_level(void) { return is_inside; }
int omp_get_thread_num(void) { return rank; }

static void note_shared_work(void) {
  static int is_said;
  if (rank > 0 && !__atomic_exchange_n(&is_said, 1, __ATOMIC_RELAXED))
    fputs("stand-in OpenMP: threads shared the work\n", stderr);
}

static void meet(void) {
  static __thread int turn;
  if (is_inside)
    pthread_barrier_wait(&meetings[turn ^= 1]);
}

/* Code from "polyhedra opt" divides some loops by itself, and then comes here. */
void GOMP_barrier(void) {
  note_shared_work();
  meet();
}

static void take_part(void) {
  is_inside = 1, loops = 0;
  meet();
  work(arguments);
  meet();
  is_inside = 0;
}

static void *serve(void *number) {
  for (rank = (int) (long) number;;)
    take_part();
  return NULL;
}

static void start_threads(void) {
  cpu_set_t one;
  pthread_t thread;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  for (int turn = 0; turn < 2; turn++)
    pthread_barrier_init(&meetings[turn], NULL, omp_get_max_threads());
  for (long number = 1; number < omp_get_max_threads(); number++)
    pthread_create(&thread, NULL, serve, (void *) number);
}

/* A team is one thread, or all; and one thread calls this. */
void GOMP_parallel(void (*function)(void *), void *data, unsigned threads, unsigned flags) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  (void) flags;
  while (loops_begun > 0)
    taken[--loops_begun] = 0;
  if (threads == 1) {
    loops = 0;
    function(data);
  } else {
    pthread_once(&once, start_threads);
    work = function, arguments = data;
    take_part();
  }
  loops_begun = loops;
}

bool GOMP_loop_nonmonotonic_dynamic_next(long *from, long *to) {
  *from = first + step * __atomic_fetch_add(&taken[loops - 1], chunk, __ATOMIC_RELAXED);
  *to = *from + step * chunk;
  if (step > 0 ? *to > end : *to < end)
    *to = end;
  sched_yield();
  return step > 0 ? *from < end : *from > end;
}

bool GOMP_loop_nonmonotonic_dynamic_start(long start, long limit, long increment, long size,
                                          long *from, long *to) {
  first = start, end = limit, step = increment, chunk = size, loops++;
  return GOMP_loop_nonmonotonic_dynamic_next(from, to);
}

void GOMP_loop_end(void) { GOMP_barrier(); }
void GOMP_loop_end_nowait(void) {}

bool GOMP_single_start(void) {
  return __atomic_fetch_add(&taken[loops++], 1, __ATOMIC_RELAXED) == 0;
}

int __real___tsan_atomic64_compare_exchange_strong(long *, long *, long, int, int);

int __wrap___tsan_atomic64_compare_exchange_strong(long *place, long *old, long new, int success,
                                                   int failure) {
  int swapped = __real___tsan_atomic64_compare_exchange_strong(place, old, new, success, failure);
  if (swapped) {
    note_shared_work();
    sched_yield();
  }
  return swapped;
}
