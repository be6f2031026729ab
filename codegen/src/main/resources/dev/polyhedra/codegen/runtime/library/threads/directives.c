#include "threads/safety.c"

/* What a fork needs of OpenMP, in a file that is compiled with directives. */
#ifdef _OPENMP
extern int polyhedra_in_parallel(void) POLYHEDRA_LIBC("omp_in_parallel");
extern int polyhedra_most_threads(void) POLYHEDRA_LIBC("omp_get_max_threads");
extern int polyhedra_processors(void) POLYHEDRA_LIBC("omp_get_num_procs");
extern int polyhedra_rank(void) POLYHEDRA_LIBC("omp_get_thread_num");
extern int polyhedra_nesting(void) POLYHEDRA_LIBC("omp_get_level");

/* A child may have been the first to load this code. That is asked once, as it takes long. */
POLYHEDRA_HELPER int polyhedra_came_before_forks(void) {
  static int answer; /* 1 or -1, once it is known */
  int known = __atomic_load_n(&answer, __ATOMIC_RELAXED);
  if (!known) {
    known = polyhedra_is_a_fork() ? -1 : 1;
    __atomic_store_n(&answer, known, __ATOMIC_RELAXED);
  }
  return known > 0;
}

/* How many threads a region would get now. */
POLYHEDRA_HELPER int polyhedra_team_size(void) {
  return polyhedra_threads_are_safe() && polyhedra_came_before_forks() && !polyhedra_in_parallel()
             ? polyhedra_most_threads()
             : 1;
}

POLYHEDRA_HELPER void polyhedra_fork_bare(void (*work)(void *), void *data, int threads) {
#pragma omp parallel num_threads(threads)
  work(data);
}
#else
POLYHEDRA_HELPER int polyhedra_processors(void) { return 1; }

POLYHEDRA_HELPER int polyhedra_rank(void) { return 0; }

POLYHEDRA_HELPER int polyhedra_nesting(void) { return 0; }

POLYHEDRA_HELPER int polyhedra_team_size(void) { return 1; }

POLYHEDRA_HELPER void polyhedra_fork_bare(void (*work)(void *), void *data, int threads) {
  (void) threads;
  work(data);
}
#endif

/* Whether the library is libgomp, which waits for its new threads without yielding. */
POLYHEDRA_HELPER int polyhedra_spins(void) {
#ifdef __clang__
  return 0;
#else
  return 1;
#endif
}
