#include "system/modes.c"
#include "system/process.c"

/* ThreadSanitizer cannot see the barriers of an OpenMP library, and would report races. */
#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define POLYHEDRA_WATCHED
#endif
#endif

#if POLYHEDRA_THREADS && !defined POLYHEDRA_WATCHED && !defined __SANITIZE_THREAD__
/* A forked child would wait for ever for the threads of its parent. */
POLYHEDRA_HELPER int polyhedra_threads_are_safe(void) { return !polyhedra_is_forked(); }
#else
POLYHEDRA_HELPER int polyhedra_threads_are_safe(void) { return 0; }
#endif
