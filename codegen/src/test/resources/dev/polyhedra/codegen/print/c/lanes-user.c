/* Runs each pair of functions in CASES on awkward values, and prints where they differ. */
int printf(const char *, ...);

static const double reals[] = {0.0, -0.0, 1.5, -2.25, 1e-310, 3e38, 7, 7, -1, 0.1, 1e-40};
static const long wholes[] = {0, 1, -1, 7, 100, -128, 255, 2147483647, -2147483647, 32767, 7};
static unsigned long seed = 1;

static unsigned long pick(unsigned long n) {
  seed = seed * 6364136223846793005UL + 1442695040888963407UL;
  return (seed >> 33) % n;
}

static double real(void) {
  unsigned long k = pick(13);
  return k < 11 ? reals[k] : k == 11 ? __builtin_nan("") : -__builtin_inf();
}

#define SIZE 200
static struct data {
  double d[SIZE], e[SIZE], dr[SIZE];
  float f[SIZE], g[SIZE], fr[SIZE];
  int i[SIZE], j[SIZE], ir[SIZE];
  long l[SIZE], lr[SIZE];
  short h[SIZE];
  unsigned char b[SIZE], br[SIZE];
} scalar, vector;

static void fill(struct data *x) {
  int k;
  for (k = 0; k < SIZE; k++) {
    x->d[k] = real(), x->e[k] = real(), x->f[k] = (float) real(), x->g[k] = (float) real();
    x->i[k] = (int) wholes[pick(11)], x->j[k] = (int) wholes[pick(11)];
    x->l[k] = wholes[pick(11)] * 1001, x->h[k] = (short) wholes[pick(11)];
    x->b[k] = (unsigned char) pick(256);
    x->dr[k] = 1, x->fr[k] = 2, x->ir[k] = 3, x->lr[k] = 4, x->br[k] = 5;
  }
}

/* The payloads of NaNs may differ. */
static void forget_payloads(struct data *x) {
  int k;
  for (k = 0; k < SIZE; k++) {
    x->dr[k] = x->dr[k] != x->dr[k] ? 12345 : x->dr[k];
    x->fr[k] = x->fr[k] != x->fr[k] ? 12345 : x->fr[k];
  }
}

#define ARRAYS(x) x.d, x.e, x.dr, x.f, x.g, x.fr, x.i, x.j, x.ir, x.l, x.lr, x.h, x.b, x.br
#define CHECK(number, widest) \
  for (round = 0; round < 200; round++) { \
    fill(&scalar); \
    vector = scalar; \
    for (k = 0; k < POLYHEDRA_VECTOR_BYTES / widest; k++) \
      scalar##number(k, 1 + round % 3, ARRAYS(scalar)); \
    vector##number(1 + round % 3, ARRAYS(vector)); \
    forget_payloads(&scalar); \
    forget_payloads(&vector); \
    if (__builtin_memcmp(&scalar, &vector, sizeof scalar) != 0) { \
      printf("case %d differs\n", number); \
      break; \
    } \
  }

int main(void) {
  long round, k;
  CASES
  printf("done\n");
  return 0;
}
