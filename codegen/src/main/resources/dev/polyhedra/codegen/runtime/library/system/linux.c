/*
 * Calls Linux by a call's numbers on x86-64 and on AArch64, as the program may use libc's names.
 * A failure gives a negative number, and leaves errno alone.
 */

#define POLYHEDRA_CLOCK_GETTIME 228, 113
#define POLYHEDRA_CLONE 56, 220
#define POLYHEDRA_CLOSE 3, 57
#define POLYHEDRA_CLOSE_RANGE 436, 436
#define POLYHEDRA_DUP 32, 23
#define POLYHEDRA_EXIT 231, 94
#define POLYHEDRA_FCHDIR 81, 50
#define POLYHEDRA_FCNTL 72, 25
#define POLYHEDRA_FUTEX 202, 98
#define POLYHEDRA_GETCPU 309, 168
#define POLYHEDRA_GETEUID 107, 175
#define POLYHEDRA_GETPID 39, 172
#define POLYHEDRA_GETPPID 110, 173
#define POLYHEDRA_GETRLIMIT 97, 163
#define POLYHEDRA_GETTID 186, 178
#define POLYHEDRA_GET_AFFINITY 204, 123
#define POLYHEDRA_GET_SCHEDULING 315, 275
#define POLYHEDRA_KILL 62, 129
#define POLYHEDRA_MADVISE 28, 233
#define POLYHEDRA_MEMFD_CREATE 319, 279
#define POLYHEDRA_MKDIRAT 258, 34
#define POLYHEDRA_MMAP 9, 222
#define POLYHEDRA_NANOSLEEP 35, 101
#define POLYHEDRA_OPENAT 257, 56
#define POLYHEDRA_PRCTL 157, 167
#define POLYHEDRA_PREAD 17, 67
#define POLYHEDRA_PWRITE 18, 68
#define POLYHEDRA_READLINKAT 267, 78
#define POLYHEDRA_READ_FILE 0, 63
#define POLYHEDRA_SETSID 112, 157
#define POLYHEDRA_SET_AFFINITY 203, 122
#define POLYHEDRA_SET_SCHEDULING 314, 274
#define POLYHEDRA_SIGACTION 13, 134
#define POLYHEDRA_SIGNAL_MASK 14, 135
#define POLYHEDRA_STATX 332, 291
#define POLYHEDRA_TAKE_SIGNAL 128, 137
#define POLYHEDRA_UMASK 95, 166
#define POLYHEDRA_UNLINKAT 263, 35
#define POLYHEDRA_UTIMENSAT 280, 88
#define POLYHEDRA_WAIT4 61, 260
#define POLYHEDRA_YIELD 24, 124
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

/* Linux's struct statx which, unlike struct stat, is the same on every processor. */
struct polyhedra_file_status {
  unsigned before_owner[5], owner, group;
  unsigned short mode;
  unsigned long inode, size, before_modified[8], modified[2], rest[16];
};
