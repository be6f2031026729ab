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
