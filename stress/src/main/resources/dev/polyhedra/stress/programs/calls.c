typedef struct { double x, y; } pair;
static double total;
static int ticks;
static int least(int p, int q) { if (q < p) p = q; return p; }
static int within(int i, int n) { if (i < 0) return 0; return i < n; }
static double *cell(double *p, int width, int i, int j) { p += i * width; return &p[j]; }
static int tick(void) { return ++ticks % 3; }
static void axpy(int n, double alpha, const double *p, double *q) {
  if (n < 2) return;
  for (int k = 0; k < n; k++) q[k] += alpha * p[k];
}
static double dot(int n, const double *p, const double *q) {
  double sum = 0;
  while (n-- > 0) sum += *p++ * q[n];
  return sum;
}

PROGRAMS

void drive(int program, int input) {
  /* n, m, and the distance between the arrays */
  static const int inputs[][3] = {{7, 6, 200}, {1, 9, 200}, {0, 3, 200}, {6, 7, 0}, {5, 5, 3}};
  const int *in = inputs[input];
  double *data = array(F64, 600);
  total = ticks = 0;
  keep_real(kernels[program](in[0], in[1], data, data + in[2], (pair *) (data + 2 * in[2])));
  keep_real(total);
  keep(ticks);
}
