/* Seeds for the fuzzer: many of C's forms, in and around loops. They need no header. */
double sqrt(double);
typedef unsigned long size;
typedef struct { double x, y; int tag : 4; } point;
typedef struct { float re, im; } pair;
struct grid { int rows, columns; double *data; struct grid *next; };
enum colour { RED, GREEN = 4, BLUE };
static const unsigned char order[4] = {2, 0, 3, 1};
static double table[16][16];

static inline double *at(struct grid *g, int i, int j) { return &g->data[i * g->columns + j]; }

static pair times(pair a, pair b) {
  return (pair){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static void axpy(int n, double a, const double *x, double *y) {
  while (n-- > 0) *y++ += a * *x++;
}

void product(int n, int m, double c[n][m], double a[n][n], double b[restrict][m]) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++) axpy(m, a[i][k], b[k], c[i]);
}

void smooth(struct grid *from, struct grid *to, int steps) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < from->rows - 1; i++)
      for (int j = 1; j < from->columns; j += 2) *at(to, i, j) = *at(from, i - 1, j) + sqrt(t);
    struct grid *swap = from;
    from = to;
    to = swap;
  }
}

void rotate(size n, pair *z, pair by, double _Complex *w) {
  for (size i = 0; i != n; ++i) {
    z[i] = times(z[i], by);
    w[i] = w[i] * (z[i].re + 2.0i) / 3;
  }
}

int choose(n, p, colour) int n; point *p; enum colour colour; {
  int i = 0, sum = 0;
  do {
    switch (colour) {
      case RED: sum += order[i & 3]; break;
      case GREEN ... BLUE: p[i].x = ({ __typeof__(p->y) y = p[i].y; y > 0 ? y : -y; });
      default: continue;
    }
  } while (++i < n);
  return sum;
}

void triangle(unsigned n, float **rows) {
#pragma omp parallel for schedule(static)
  for (unsigned i = 0; i < 16; i++) {
    double weights[3] = {1, 2};
    for (int j = 15; j >= (int) i; j--) {
      if (j >= n) __builtin_trap();
      table[i][j] = weights[j % 3] * rows[j][i] + _Generic(n, unsigned: 1, default: 0);
    }
  }
}
