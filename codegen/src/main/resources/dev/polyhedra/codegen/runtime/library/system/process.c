/* Tells a forked child, in which the threads of its parent are gone. */

#include "system/linux.c"

extern int polyhedra_getpid(void) POLYHEDRA_LIBC("getpid");
static int polyhedra_first_process;

static __attribute__((__constructor__)) void polyhedra_note_process(void) {
  polyhedra_first_process = polyhedra_getpid();
}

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

/*
 * Whether this process is a fork that has run no exec. If it was the first to load this code, only
 * Linux can tell; and libgomp would wait for the threads of the parent.
 */
static __attribute__((__cold__, __noinline__, __unused__)) int polyhedra_is_a_fork(void) {
  const long close_on_exec = 02000000;
  const unsigned long forked = 0x40; /* PF_FORKNOEXEC, in the seventh field after the name */
  long file = polyhedra_linux(POLYHEDRA_OPENAT, 0, (long) "/proc/self/stat", close_on_exec);
  char text[160] = "";
  unsigned long flags = 0;
  int at, field = 0;
  if (file < 0)
    return 0;
  polyhedra_system_call(POLYHEDRA_PREAD, file, (long) text, sizeof text - 1, 0, 0, 0);
  polyhedra_linux(POLYHEDRA_CLOSE, file, 0, 0);
  for (at = 0; text[at]; at++) {
    if (text[at] == ')')
      field = 0, flags = 0;
    else if (text[at] == ' ')
      field++;
    else if (field == 7)
      flags = 10 * flags + (unsigned long) (text[at] - '0');
  }
  return (flags & forked) != 0;
}
