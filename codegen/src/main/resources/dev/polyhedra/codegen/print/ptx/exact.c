/* The functions of C's library that have one right answer, but no instruction on a GPU.

   Polyhedra reads this file without a preprocessor, and prints as PTX what a kernel needs. A float
   function that is missing here is the double one, rounded; for these that gives the same bits. */

/* The printer has instructions for these. */
double fabs(double), trunc(double), copysign(double, double);
float copysignf(float, float);
unsigned long bits_of(double x);
double double_of(unsigned long bits);
unsigned bits_of_float(float x);
float float_of(unsigned bits);

double round(double x) {
  double whole = trunc(x);
  return fabs(x - whole) >= 0.5 ? whole + copysign(1, x) : whole;
}

long lround(double x) { return (long) round(x); }

long llround(double x) { return (long) round(x); }

double fdim(double x, double y) { return x <= y ? 0 : x - y; }

double scalbln(double x, long n) {
  /* Past 2200, every finite value but 0 overflows or vanishes. */
  int rest = n > 2200 ? 2200 : n < -2200 ? -2200 : (int) n;
  for (; rest > 1023; rest -= 960) {
    x *= 0x1p960;
  }
  /* If one of these products is rounded, the last one is 0: nothing is rounded twice. */
  for (; rest < -1022; rest += 960) {
    x *= 0x1p-960;
  }
  return x * double_of((unsigned long) (rest + 1023) << 52);
}

double scalbn(double x, int n) { return scalbln(x, n); }

double ldexp(double x, int n) { return scalbln(x, n); }

/* Of a finite value other than 0. */
int exponent_of(double x) {
  int shift = fabs(x) < 0x1p-1022 ? 64 : 0;
  return (int) (bits_of(shift ? x * 0x1p64 : x) >> 52 & 2047) - 1023 - shift;
}

int ilogb(double x) {
  if (x == 0 || x != x) {
    return -2147483647 - 1;
  }
  return fabs(x) == __builtin_inf() ? 2147483647 : exponent_of(x);
}

double logb(double x) {
  if (x == 0) {
    return -__builtin_inf();
  }
  return fabs(x) < __builtin_inf() ? exponent_of(x) : fabs(x);
}

/* Long division in base 2. Before each step rest < 2 * part, so each difference is exact. */
double fmod(double x, double y) {
  double rest = fabs(x), divisor = fabs(y), part;
  if (!(rest < __builtin_inf() && divisor > 0)) {
    return __builtin_nan("");
  }
  if (rest < divisor) {
    return x;
  }
  part = scalbln(divisor, exponent_of(rest) - exponent_of(divisor));
  for (; part >= divisor; part *= 0.5) {
    rest = rest >= part ? rest - part : rest;
  }
  return copysign(rest, x);
}

double remainder(double x, double y) {
  double divisor = fabs(y);
  double twice = fmod(fabs(x), 2 * divisor);
  int odd = twice >= divisor;
  double below = odd ? twice - divisor : twice;
  double above = divisor - below;
  return copysign(1, x) * (above < below || (above == below && odd) ? -above : below);
}

/* Values of one sign are in the order of their bits. */
double nextafter(double x, double y) {
  if (!(x < y || x > y)) {
    return x == y ? y : x + y;
  }
  return x == 0 ? copysign(0x1p-1074, y) : double_of(bits_of(x) + ((x < y) == (x > 0) ? 1 : -1));
}

float nextafterf(float x, float y) {
  if (!(x < y || x > y)) {
    return x == y ? y : x + y;
  }
  return x == 0 ? copysignf(0x1p-149f, y)
                : float_of(bits_of_float(x) + ((x < y) == (x > 0) ? 1 : -1));
}
