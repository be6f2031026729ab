/*
 * Times its own phases, and prints the share of each class as a profile should find it.
 *
 *   phases SIZE ROUNDS CALLS
 *
 * In each round, each phase calls its loop of SIZE trips CALLS times.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST = 1 << 16 };

static double x[MOST], y[MOST], sum;
static int place[MOST];

#define APART __attribute__((noinline))

static APART void is_static(int n, double *restrict to, const double *restrict from) {
  for (int i = 0; i < n; i++)
    to[i] = to[i] * 0.5 + from[i];
}

static APART void is_dynamic(int n, double *to, const double *from) {
  for (int i = 1; i <= n; i++)
    to[i] = to[i - 1] * 0.5 + from[i];
}

static APART void is_extended(int n) {
  for (int i = 0; i < n; i++)
    y[place[i]] = x[i] + 1;
}

static APART void is_none(int n) {
  for (int i = place[n]; i != 0; i = place[i - 1] % i)
    sum += i;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

/* The count is volatile, so that the loops which repeat the calls have no class. */
#define TIME(seconds, call)                       \
  do {                                            \
    double began = now();                         \
    for (volatile long k = 0; k < calls; k++)     \
      call;                                       \
    seconds += now() - began;                     \
  } while (0)

int main(int argc, char **argv) {
  int n = argc == 4 ? atoi(argv[1]) : 0;
  if (n < 1 || n >= MOST) {
    fprintf(stderr, "usage: phases SIZE ROUNDS CALLS\n");
    return 2;
  }
  long rounds = atol(argv[2]), calls = atol(argv[3]);
  double seconds[4] = {0}, start = now();
  for (int i = 0; i < MOST; i++)
    x[i] = place[i] = i;
  for (long round = 0; round < rounds; round++) {
    TIME(seconds[0], is_static(n, y, x));
    TIME(seconds[1], is_dynamic(n, y, x));
    TIME(seconds[2], is_extended(n));
    TIME(seconds[3], is_none(n));
  }
  double total = now() - start;
  printf("%.1f %.1f %.1f %.3f\n", 100 * seconds[0] / total, 100 * (seconds[0] + seconds[1]) / total,
         100 * (seconds[0] + seconds[1] + seconds[2]) / total, total);
  return sum < 0;
}
