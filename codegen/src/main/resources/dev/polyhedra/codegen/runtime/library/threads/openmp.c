#include "base/trace.c"
#include "system/loader.c"
#include "threads/safety.c"

/*
 * Threads without -fopenmp, and without a link flag. The entry points are those of libgomp, which
 * LLVM's libomp offers too.
 */
struct polyhedra_openmp {
  void (*parallel)(void (*)(void *), void *, unsigned, unsigned);
  int (*processors)(void);
  int (*thread)(void);
  int (*threads)(void);
  int (*most_threads)(void);
  int (*in_parallel)(void);
  int is_gnu;
};

static struct polyhedra_openmp polyhedra_openmp;

#ifdef __linux__
static void polyhedra_linked_parallel(void (*)(void *), void *, unsigned, unsigned)
    POLYHEDRA_IF_LINKED("GOMP_parallel");
static int polyhedra_linked_processors(void) POLYHEDRA_IF_LINKED("omp_get_num_procs");
static int polyhedra_linked_thread(void) POLYHEDRA_IF_LINKED("omp_get_thread_num");
static int polyhedra_linked_threads(void) POLYHEDRA_IF_LINKED("omp_get_num_threads");
static int polyhedra_linked_most_threads(void) POLYHEDRA_IF_LINKED("omp_get_max_threads");
static int polyhedra_linked_in_parallel(void) POLYHEDRA_IF_LINKED("omp_in_parallel");

static int polyhedra_load(const char *name) {
  void *library = polyhedra_open_library(name);
  return library && polyhedra_look_up(library, "GOMP_parallel", &polyhedra_openmp.parallel) &&
         polyhedra_look_up(library, "omp_get_num_procs", &polyhedra_openmp.processors) &&
         polyhedra_look_up(library, "omp_get_thread_num", &polyhedra_openmp.thread) &&
         polyhedra_look_up(library, "omp_get_num_threads", &polyhedra_openmp.threads) &&
         polyhedra_look_up(library, "omp_get_max_threads", &polyhedra_openmp.most_threads) &&
         polyhedra_look_up(library, "omp_in_parallel", &polyhedra_openmp.in_parallel);
}

/* Loading a library takes longer than many a nest, and is of no use for one thread. */
static int polyhedra_load_any(void) {
  const char *wanted = polyhedra_getenv("OMP_NUM_THREADS");
  if (wanted && wanted[0] == '1' && wanted[1] == '\0')
    return 0;
  polyhedra_openmp.is_gnu = polyhedra_load("libgomp.so.1");
  return polyhedra_openmp.is_gnu || polyhedra_load("libomp.so.5") || polyhedra_load("libomp.so");
}

/* Takes the library that the process already has, or else loads one. */
static int polyhedra_find_openmp(void) {
  struct polyhedra_openmp *found = &polyhedra_openmp;
  found->parallel = polyhedra_linked_parallel;
  found->processors = polyhedra_linked_processors;
  found->thread = polyhedra_linked_thread;
  found->threads = polyhedra_linked_threads;
  found->most_threads = polyhedra_linked_most_threads;
  found->in_parallel = polyhedra_linked_in_parallel;
  return ((found->parallel && found->processors && found->thread && found->threads &&
           found->most_threads && found->in_parallel) ||
          polyhedra_load_any()) &&
         !polyhedra_is_a_fork();
}
#else
static int polyhedra_find_openmp(void) { return 0; }
#endif

/* The first caller searches. Whoever comes meanwhile does without threads. */
static int polyhedra_has_openmp(void) {
  static int sought, found;
  if (!__atomic_load_n(&sought, __ATOMIC_RELAXED) &&
      !__atomic_exchange_n(&sought, 1, __ATOMIC_RELAXED))
    __atomic_store_n(&found, polyhedra_find_openmp(), __ATOMIC_RELEASE);
  return __atomic_load_n(&found, __ATOMIC_ACQUIRE);
}

/* How many threads a region would get now. */
POLYHEDRA_HELPER int polyhedra_team_size(void) {
  return polyhedra_threads_are_safe() && polyhedra_has_openmp() && !polyhedra_openmp.in_parallel()
             ? polyhedra_openmp.most_threads()
             : 1;
}

POLYHEDRA_HELPER int polyhedra_processors(void) { return polyhedra_openmp.processors(); }

POLYHEDRA_HELPER int polyhedra_rank(void) { return polyhedra_openmp.thread(); }

/* Whether the library is known to be libgomp, which waits for its new threads without yielding. */
POLYHEDRA_HELPER int polyhedra_spins(void) { return polyhedra_openmp.is_gnu; }

POLYHEDRA_HELPER void polyhedra_fork_bare(void (*work)(void *), void *data, int threads) {
  polyhedra_openmp.parallel(work, data, (unsigned) threads, 0);
}
