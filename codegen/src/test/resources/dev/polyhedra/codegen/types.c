/* Every arithmetic type and operator, and storage of every kind, in nests that are replaced. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 12 };
enum colour { RED, GREEN = 5 };
static struct {
  signed char c[N][N];
  unsigned short h[N][N];
  unsigned u[N][N];
  long long q[N][N];
  float f[N][N];
  long double x[N][N];
  bool b[N][N];
  enum colour e[N][N];
} all;

static void integers(int n, unsigned char shift, signed char c[][N], unsigned short h[][N],
                     unsigned u[][N], long long q[][N]) {
  for (short j = 0; j < n; j++)
    for (unsigned char i = 0; i < n; i++) {
      c[i][j] += (signed char) (100 * i - j);
      h[i][j] = (unsigned short) (~h[i][j] >> shift) / (j + 1) % 251;
      u[i][j] -= -(1u << i) * 0x9e3779b9u + (c[i][j] < 0u) + !h[i][j];
      q[i][j] = (1LL << (30 + i)) - (-9223372036854775807LL - 1) / (j + 2) + abs(c[i][j]) -
                (long long) (((unsigned __int128) u[i][j] << 70) / 7 >> 64) + (j - 5) / 2 % 3;
    }
}

static void reals(int n, bool flag, float f[][N], long double x[][N], bool b[][N],
                  enum colour e[][N]) {
  for (int j = n - 1; j >= 0; j -= 1)
    for (int i = 0; i < n; i++) {
      f[i][j] = f[i][j] * 0.1f - -0.0f + (float) (0x1p-3 * i) / 3 + sqrtf((float) j) + 1e-2;
      x[i][j] -= 0.1L * f[i][j] - (i - (j - 0.3)) + fmin(HUGE_VAL, powl(1.1L, j));
      b[i][j] = flag ? f[i][j] - 1 > 0.5 || (i & 1 && j != 3) : 0.5 * (i - j);
      b[i][j] += b[i][j];
      e[i][j] = b[i][j] ? GREEN : (enum colour) (int) x[i][j] & 1;
    }
}

static long long locals(int n, int m, long long q[][N]) {
  long long last = -1, sum = 0;
  for (int i = -3; i < n - 3; i++) {
    long long row[n], pair[2][3];
    for (int j = 0; j < n; j++)
      row[j] = q[j][i + 3] / 16;
    for (int j = 0; j < 6; j++)
      pair[j / 3][j % 3] = row[j] >> 2;
    for (int j = m; j < n; j += 2) {
      q[j][i + 3] = row[n - 1 - j] + pair[1][2] - pair[0][1];
      if (q[j][i + 3] & 1)
        last = i * j;
      sum ^= q[j][i + 3];
    }
  }
  return last + sum / 2;
}

int main(void) {
  static volatile int n = N - 1;
  for (int round = 0; round != 2; round++) {
    integers(n, 3, all.c, all.h, all.u, all.q);
    reals(n, round, all.f, all.x, all.b, all.e);
    printf("%lld\n", locals(n, round, all.q));
    for (int k = 0; k < N * N; k++) {
      int i = k / N, j = k % N;
      printf("%d %d %u %lld %a %La %d %d\n", all.c[i][j], all.h[i][j], all.u[i][j], all.q[i][j],
             all.f[i][j], all.x[i][j], all.b[i][j], all.e[i][j]);
    }
  }
  return 0;
}
