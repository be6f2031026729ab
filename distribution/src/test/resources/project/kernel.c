#include "scale.h"

static void fill(int n, int step, double *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[(j * n + i) * step] = i * SCALE + j;
}

/* Threads may call it at once. For 40 and 1 it returns 40 + 2 * SCALE - 1. */
int corner(int n, int step) {
  double a[n * n * step];
  fill(n, step, a);
  return (int)a[((n - 1) * n + 2) * step];
}
