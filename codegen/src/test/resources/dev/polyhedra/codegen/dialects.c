/* C89 with every kind of generated code, under names and macros that generated code likes too. */
#include <math.h>
#include <stdio.h>

#define first 1
#define last 2
#define modes 3
#define schedule 4
#define c1 5
#define size(x) sizeof x

static double c0[40][40], c2[40][40], grid[40][40];
static unsigned char bytes[40][40];
static long wide[40];
static int polyhedra_min = 3;

static void product(int n, double (*out)[40], double (*a)[40], double (*b)[40]) {
  int i, j, k;
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++) {
      double sum = 0;
      for (k = 0; k < n; k++)
        sum += a[i][k] * b[k][j];
      out[i][j] = sqrt(fabs(sum)) + polyhedra_min;
    }
}

static int sweep(int steps, int n) {
  int t, i = 0, j;
  for (t = 0; t < steps; t++)
    for (i = first; i < n - 1; i++)
      for (j = first; j < n - 1; j++)
        grid[i][j] = (grid[i - 1][j] + grid[i][j - 1] + grid[i + 1][j] + grid[i][j + 1]) / 4;
  return i;
}

static double triangle(unsigned long n) {
  unsigned long i, j;
  double total = 0;
  for (i = 0; i < n; i++)
    for (j = 0; j <= i; j++) {
      bytes[i][j] = (unsigned char) (bytes[i][j] * 3 + (i ^ j << 1));
      wide[i] -= -(long) bytes[i][j] * last;
    }
  for (i = 0; i < n; i++)
    total += grid[i][i / 2] * 0.1f;
  return total;
}

int main(void) {
  static volatile int n = 37;
  int i, j;
  for (i = 0; i < 40; i++)
    for (j = 0; j < 40; j++)
      c2[i][j] = grid[i][j] = (i * j % 7 - modes) / 7.0;
  printf("%d\n", sweep(schedule, n));
  product(n, c0, c2, grid);
  printf("%.17g\n", triangle((unsigned long) n));
  for (i = 0; i < 40; i++)
    printf("%.17g %.17g %ld\n", c0[i][i * c1 % 40], grid[i][39 - i], wide[i]);
  return size(c0) == 0;
}
