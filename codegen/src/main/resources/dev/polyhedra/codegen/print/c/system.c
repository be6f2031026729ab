/* What the run-time libraries need of the system: locks, text, and the processor's name. */
extern int polyhedra_nanosleep(const struct polyhedra_time *, struct polyhedra_time *)
    POLYHEDRA_LIBC("nanosleep");
extern int polyhedra_process(void) POLYHEDRA_LIBC("getpid");

/*
 * A lock's holder may never come back: it may have stayed behind in a fork, been cancelled, or be
 * the very thread that now asks from a signal handler. So nobody waits for long.
 *
 * Returns whether the lock, which holds a process or 0, was taken within so many naps of 0.1 ms.
 */
static int polyhedra_lock(int *lock, int process, int naps) {
  static const struct polyhedra_time nap = {0, POLYHEDRA_MILLISECOND / 10};
  int holder = 0;
  while (!__atomic_compare_exchange_n(lock, &holder, process, 0, __ATOMIC_ACQUIRE,
                                      __ATOMIC_RELAXED)) {
    if (holder != process || naps-- == 0)
      return 0;
    polyhedra_nanosleep(&nap, 0);
    holder = 0;
  }
  return 1;
}

static void polyhedra_unlock(int *lock) { __atomic_store_n(lock, 0, __ATOMIC_RELEASE); }

/* These two write at a text's end, and return its new end. */
static char *polyhedra_put_text(char *end, const char *text) {
  while ((*end = *text++) != '\0')
    end++;
  return end;
}

static char *polyhedra_put_number(char *end, long number) {
  if (number >= 10)
    end = polyhedra_put_number(end, number / 10);
  *end++ = (char) ('0' + number % 10);
  *end = '\0';
  return end;
}

#define POLYHEDRA_PROCESSOR_BYTES 80

/* Writes the processor's make and model. The host's name would differ in every container. */
POLYHEDRA_HELPER void polyhedra_name_processor(char *name) {
#if defined __x86_64__
  unsigned brand[13] = {0}, *words = brand, leaf, signature, unused[3];
  const char *text = (const char *) brand;
  char *end;
#define POLYHEDRA_CPUID(leaf, a, b, c, d) \
  __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(leaf), "c"(0))
  for (leaf = 0x80000002; leaf <= 0x80000004; leaf++, words += 4)
    POLYHEDRA_CPUID(leaf, words[0], words[1], words[2], words[3]);
  POLYHEDRA_CPUID(1, signature, unused[0], unused[1], unused[2]);
  while (*text == ' ')
    text++;
  end = polyhedra_put_text(name, text);
  while (end > name && end[-1] == ' ')
    end--;
  polyhedra_put_number(polyhedra_put_text(end, ", signature "), signature);
#elif defined __aarch64__ && defined __linux__
  const unsigned long capabilities = 16, may_read_identity = 1 << 11; /* AT_HWCAP, HWCAP_CPUID */
  unsigned long (*ask_kernel)(unsigned long);
  long identity = 0;
  if (polyhedra_look_up(0, "getauxval", &ask_kernel) &&
      ask_kernel(capabilities) & may_read_identity)
    __asm__ __volatile__("mrs %0, midr_el1" : "=r"(identity));
  polyhedra_put_number(polyhedra_put_text(name, "AArch64, signature "), identity);
#else
  polyhedra_put_text(name, "unknown processor");
#endif
}
