/*
 * Each input is a random state, where descriptors may be null and arrays may lie over bounds and
 * links. Many calls fault or run away, so this frame tells by itself which have no meaning.
 */
#include <setjmp.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/time.h>

struct storage {
  long lo[2], hi[2], blk[2], flag;
  long *data;
};
struct array {
  struct storage *impl;
};
struct world {
  long before[64];
  long sizes[4];
  struct array arrays[4];
  struct storage stores[4];
  long data[6][200];
};

static struct array *global_array;
static long global_size, global_counter;

#define PARAMETERS \
  struct array *a, struct array *b, long *p, long *q, long *x, long n, long m, long v
#define AT(s, i, j) s->data[(i - s->lo[0]) * s->blk[0] + (j - s->lo[1]) * s->blk[1]]

PROGRAMS

static sigjmp_buf escape;
static unsigned long state;

static void leave(int signal) { siglongjmp(escape, signal); }

static long below(long count) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (long) (state >> 33) % count;
}

/* Mostly an array of its own, and else a place among the sizes and descriptors. */
static long *elements(struct world *w, int own, int odds) {
  return below(odds) ? w->data[own] + 100 : w->sizes - 2 + below(2 + 4 + 4 + 32);
}

static void call(struct world *w, unsigned kernel) {
  const int nulls = 3 + 9 * (int) below(3), overlaps = 2 + 12 * (int) below(3);
  struct array *a = below(nulls) ? &w->arrays[0] : NULL, *b = below(nulls) ? &w->arrays[2] : NULL;
  long *p = below(nulls) ? w->sizes : below(2) ? &global_counter : NULL;
  long *q = below(nulls) ? w->sizes : NULL;
  long *x = below(3) ? elements(w, 4, overlaps) : w->sizes - below(2);
  for (unsigned k = 0; k < sizeof *w / sizeof(long); k++)
    ((long *) w)[k] = below(6);
  for (int k = 0; k < 4; k++) {
    struct storage *s = &w->stores[k];
    w->arrays[k].impl = below(nulls) ? &w->stores[below(8) ? k : 0] : NULL;
    s->lo[0] = below(3) - 1, s->lo[1] = below(2), s->flag = below(3);
    s->blk[0] = below(8) ? 9 : below(5) - 2, s->blk[1] = below(4) ? 1 : below(3) - 1;
    s->data = elements(w, k, overlaps);
  }
  global_array = below(nulls) ? &w->arrays[3] : NULL;
  global_size = below(5), global_counter = 3;
  const long n = below(6), m = below(5) - 1, v = below(2) ? 1 : (long) &w->stores[1];
  kernels[kernel](a, b, p, q, x, n, m, v);
}

void drive(int program, int input) {
  /* At a fixed address, as pointers become data; and with nothing around it. */
  struct world *w = mmap((void *) 0x200000000000, sizeof *w, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  signal(SIGSEGV, leave), signal(SIGBUS, leave), signal(SIGVTALRM, leave);
  state = input * 7919;
  if (sigsetjmp(escape, 1)) {
    undefined();
  } else {
    call(w, program);
  }
  setitimer(ITIMER_VIRTUAL, &(struct itimerval) {{0, 0}, {0, 0}}, NULL);
  keep(global_counter);
  keep_array(w, I64, sizeof *w / sizeof(long));
}
