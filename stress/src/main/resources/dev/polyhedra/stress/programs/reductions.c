double fmax(double, double), fabs(double); float fminf(float, float);
#define MAX(a, b) ({ __typeof__(a) _a = (a); __typeof__(b) _b = (b); _a > _b ? _a : _b; })
#define SIZE 300
#define fold(r) (r[0] + 3.0 * r[1] + 5.0 * r[2] + 7.0 * r[n] + 11.0 * r[n / 2])
static int a[SIZE][SIZE], b[SIZE][SIZE];
static unsigned char u[SIZE][SIZE];
static float f[SIZE][SIZE];
static double d[SIZE][SIZE], *rows[SIZE], out[2];

PROGRAMS

void drive(int program, int input) {
  static const int sizes[][2] = {{0, 5}, {3, 0}, {1, 1}, {5, 7}, {3, 37}, {290, 3}, {41, 299}};
  const int n = sizes[input][0], m = sizes[input][1];
  unsigned seed = input;
  for (int i = 0; i < n + 3; i++) {
    rows[i] = d[n + 2 - i];
    for (int j = 0; j < m + 3; j++) {
      seed = seed * 1103515245 + 12345;
      a[i][j] = (int) (seed >> 8) % 2001 - 1000, b[i][j] = 0, u[i][j] = seed >> 20;
      f[i][j] = (int) (seed >> 12) % 19 - 9, d[i][j] = (int) (seed >> 16) % 199 - 99;
    }
  }
  kernels[program](n, m);
  for (int i = 0; i < n + 3; i++)
    keep_array(b[i], I32, m + 3);
  ignore_sign_of_zero();
  keep_array(out, F64, 2);
}
