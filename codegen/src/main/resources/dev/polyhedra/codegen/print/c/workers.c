/* A worker thread must round, and flush to zero, as the thread that calls the nest does. */
struct polyhedra_modes {
  unsigned long control;
  unsigned short x87;
};

#if defined __x86_64__ && (defined __unix__ || defined __APPLE__)
#define POLYHEDRA_THREADS 1

POLYHEDRA_HELPER void polyhedra_get_modes(struct polyhedra_modes *modes) {
  unsigned mxcsr;
  __asm__ __volatile__("stmxcsr %0\n\tfnstcw %1" : "=m"(mxcsr), "=m"(modes->x87));
  modes->control = mxcsr;
}

POLYHEDRA_HELPER void polyhedra_set_modes(const struct polyhedra_modes *modes) {
  unsigned mxcsr = (unsigned) modes->control;
  __asm__ __volatile__("ldmxcsr %0\n\tfldcw %1" : : "m"(mxcsr), "m"(modes->x87) : "memory");
}

/* The time, in about the processor's cycles. */
POLYHEDRA_HELPER unsigned long polyhedra_ticks(void) {
  unsigned low, high;
  __asm__ __volatile__("rdtsc" : "=a"(low), "=d"(high));
  return (unsigned long) high << 32 | low;
}

POLYHEDRA_HELPER void polyhedra_pause(void) { __asm__ __volatile__("pause"); }
#elif defined __aarch64__ && (defined __unix__ || defined __APPLE__)
#define POLYHEDRA_THREADS 1

POLYHEDRA_HELPER void polyhedra_get_modes(struct polyhedra_modes *modes) {
  __asm__ __volatile__("mrs %0, fpcr" : "=r"(modes->control));
}

POLYHEDRA_HELPER void polyhedra_set_modes(const struct polyhedra_modes *modes) {
  __asm__ __volatile__("msr fpcr, %0" : : "r"(modes->control) : "memory");
}

POLYHEDRA_HELPER unsigned long polyhedra_ticks(void) {
  unsigned long ticks, hertz;
  __asm__ __volatile__("mrs %0, cntvct_el0\n\tmrs %1, cntfrq_el0" : "=r"(ticks), "=r"(hertz));
  return hertz ? ticks * (3000000000UL / hertz) : 0;
}

POLYHEDRA_HELPER void polyhedra_pause(void) { __asm__ __volatile__("isb"); }
#else
#define POLYHEDRA_THREADS 0 /* the modes are out of reach, so the calling thread does it all */

POLYHEDRA_HELPER void polyhedra_get_modes(struct polyhedra_modes *modes) { modes->control = 0; }

POLYHEDRA_HELPER void polyhedra_set_modes(const struct polyhedra_modes *modes) { (void) modes; }

POLYHEDRA_HELPER unsigned long polyhedra_ticks(void) { return 0; }

POLYHEDRA_HELPER void polyhedra_pause(void) {}
#endif

/* ThreadSanitizer cannot see the barriers of an OpenMP library, and would report races. */
#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define POLYHEDRA_WATCHED
#endif
#endif

extern int polyhedra_getpid(void) POLYHEDRA_LIBC("getpid");
static int polyhedra_first_process;

static __attribute__((__constructor__)) void polyhedra_note_process(void) {
  polyhedra_first_process = polyhedra_getpid();
}

#define POLYHEDRA_GETCPU 309, 168
#define POLYHEDRA_GET_AFFINITY 204, 123
#define POLYHEDRA_MADVISE 28, 233
#define POLYHEDRA_NANOSLEEP 35, 101
#define POLYHEDRA_SET_AFFINITY 203, 122
#define POLYHEDRA_YIELD 24, 124

#if defined __x86_64__ && defined __linux__
/* Its first word spares the call of getpid. Linux clears the page in any child. */
static int polyhedra_unforked[1024] __attribute__((__aligned__(4096)));

POLYHEDRA_HELPER long polyhedra_madvise(long advice) {
  return polyhedra_linux(POLYHEDRA_MADVISE, (long) polyhedra_unforked, sizeof polyhedra_unforked,
                         advice);
}

POLYHEDRA_HELPER int polyhedra_is_forked(void) {
  static int advised;
  const long wipe_on_fork = 18, nonsense = -1; /* an emulator may accept and ignore advice */
  if (__atomic_load_n(polyhedra_unforked, __ATOMIC_RELAXED))
    return 0;
  if (polyhedra_getpid() != polyhedra_first_process)
    return 1;
  if (!__atomic_exchange_n(&advised, 1, __ATOMIC_RELAXED) && polyhedra_madvise(nonsense) != 0 &&
      polyhedra_madvise(wipe_on_fork) == 0)
    __atomic_store_n(polyhedra_unforked, 1, __ATOMIC_RELAXED);
  return 0;
}
#else
POLYHEDRA_HELPER int polyhedra_is_forked(void) {
  return polyhedra_getpid() != polyhedra_first_process;
}
#endif

#if POLYHEDRA_THREADS && !defined POLYHEDRA_WATCHED && !defined __SANITIZE_THREAD__
/* A forked child would wait for ever for the threads of its parent. */
POLYHEDRA_HELPER int polyhedra_threads_are_safe(void) { return !polyhedra_is_forked(); }
#else
POLYHEDRA_HELPER int polyhedra_threads_are_safe(void) { return 0; }
#endif
