/* Messages on standard error, and the switches in the environment. */

extern char *polyhedra_getenv(const char *) POLYHEDRA_LIBC("getenv");
extern int polyhedra_fprintf(void *, const char *, ...) POLYHEDRA_LIBC("fprintf");
extern int polyhedra_fputs(const char *, void *) POLYHEDRA_LIBC("fputs");
#if defined __APPLE__ || defined __FreeBSD__
extern void *polyhedra_stderr POLYHEDRA_LIBC("__stderrp");
#else
extern void *polyhedra_stderr POLYHEDRA_LIBC("stderr");
#endif

/* Prints a line of texts, up to a null pointer. fprintf would take 10 KiB of the thread's stack. */
static __attribute__((__cold__, __noinline__)) void polyhedra_print(const char *text, ...) {
  char line[512];
  unsigned length = 0;
  __builtin_va_list rest;
  __builtin_va_start(rest, text);
  for (; text; text = __builtin_va_arg(rest, const char *)) {
    for (; *text; line[length++] = *text++) {
      if (length == sizeof line - 2) {
        line[length] = '\0';
        polyhedra_fputs(line, polyhedra_stderr);
        length = 0;
      }
    }
  }
  __builtin_va_end(rest);
  line[length] = '\n';
  line[length + 1] = '\0';
  polyhedra_fputs(line, polyhedra_stderr);
}
#define POLYHEDRA_END ((const char *) 0)

/* Whether the value of a variable that names a file or a folder asks for none. */
POLYHEDRA_HELPER int polyhedra_is_off(const char *value) {
  return value && (polyhedra_same_text(value, "off") || polyhedra_same_text(value, "/dev/null"));
}

/* What a region says under POLYHEDRA_TRACE=1. */
struct polyhedra_trace {
  /* Two lists of FILE:LINE, each ended by a null pointer: its own nests, and those it calls. */
  const char *const *nests;
  const char *const *outcomes;
  char *seen; /* a flag for each outcome */
};

POLYHEDRA_HELPER int polyhedra_is_tracing(void) {
  const char *wanted = polyhedra_getenv("POLYHEDRA_TRACE");
  return wanted && *wanted && !polyhedra_same_text(wanted, "0") && !polyhedra_is_off(wanted);
}

/* Asked at start-up, which spares the first call of a small nest some page faults. */
static char polyhedra_is_quiet;

static __attribute__((__constructor__)) void polyhedra_note_trace(void) {
  polyhedra_is_quiet = !polyhedra_is_tracing();
}

static __attribute__((__cold__, __noinline__))
void polyhedra_announce(const struct polyhedra_trace *trace, int outcome) {
  const char *const *nest;
  if (__atomic_exchange_n(&trace->seen[outcome], 1, __ATOMIC_RELAXED) || !polyhedra_is_tracing())
    return;
  for (nest = trace->nests; *nest; nest++)
    polyhedra_print("polyhedra: ", *nest, ": ", trace->outcomes[outcome], POLYHEDRA_END);
  while (outcome == 0 && *++nest) /* otherwise they run by themselves, and say so */
    polyhedra_print("polyhedra: ", *nest, ": ", trace->outcomes[outcome], POLYHEDRA_END);
}

/* Traces an outcome the first time that it occurs. The original must run only if it is positive. */
POLYHEDRA_HELPER int polyhedra_ran(const struct polyhedra_trace *trace, int outcome) {
  if (outcome <= 0)
    __asm__ __volatile__("" : : : "memory"); /* the next region may see a union as another type */
  if (!polyhedra_is_quiet)
    polyhedra_announce(trace, outcome < 0 ? -outcome : outcome);
  return outcome <= 0;
}
