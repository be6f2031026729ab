/*
 * Calls Linux by a call's numbers on x86-64 and on AArch64, as the program may use libc's names.
 * A failure gives a negative number, and leaves errno alone.
 */
POLYHEDRA_HELPER __attribute__((__no_instrument_function__))
long polyhedra_system_call(long on_x86, long on_arm, long a, long b, long c, long d, long e, long f) {
#if defined __x86_64__ && defined __linux__
  register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
  (void) on_arm;
  __asm__ __volatile__("syscall"
                       : "+a"(on_x86)
                       : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                       : "rcx", "r11", "memory");
  return on_x86;
#elif defined __aarch64__ && defined __linux__
  register long x8 __asm__("x8") = on_arm, x0 __asm__("x0") = a, x1 __asm__("x1") = b;
  register long x2 __asm__("x2") = c, x3 __asm__("x3") = d, x4 __asm__("x4") = e;
  register long x5 __asm__("x5") = f;
  (void) on_x86;
  __asm__ __volatile__("svc 0"
                       : "+r"(x0)
                       : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                       : "memory");
  return x0;
#else
  (void) on_x86, (void) on_arm, (void) a, (void) b, (void) c, (void) d, (void) e, (void) f;
  return -1;
#endif
}

POLYHEDRA_HELPER __attribute__((__no_instrument_function__))
long polyhedra_linux(long on_x86, long on_arm, long a, long b, long c) {
  return polyhedra_system_call(on_x86, on_arm, a, b, c, 0, 0, 0);
}

#define POLYHEDRA_SIGNAL_MASK 14, 135

/* Blocks some more signals in this thread, and returns those that were blocked before. */
POLYHEDRA_HELPER unsigned long polyhedra_block_signals(unsigned long signals) {
  const long add = 0;
  unsigned long before = 0;
  polyhedra_system_call(POLYHEDRA_SIGNAL_MASK, add, (long) &signals, (long) &before, 8, 0, 0);
  return before;
}

POLYHEDRA_HELPER void polyhedra_restore_signals(unsigned long blocked) {
  const long set = 2;
  polyhedra_system_call(POLYHEDRA_SIGNAL_MASK, set, (long) &blocked, 0, 8, 0, 0);
}

#define POLYHEDRA_CLOSE 3, 57
#define POLYHEDRA_OPENAT 257, 56
#define POLYHEDRA_PREAD 17, 67

/* Linux's struct statx which, unlike struct stat, is the same on every processor. */
struct polyhedra_file_status {
  unsigned before_owner[5], owner, group;
  unsigned short mode;
  unsigned long inode, size, before_modified[8], modified[2], rest[16];
};
