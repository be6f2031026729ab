#ifdef _OPENMP
extern int polyhedra_in_parallel(void) POLYHEDRA_LIBC("omp_in_parallel");

POLYHEDRA_HELPER int polyhedra_wants_threads(void) {
  return polyhedra_threads_are_safe() && !polyhedra_in_parallel();
}
#endif
