/* exp, log, pow, sin and cos, within the bounds that docs/gpu.md states.

   Polyhedra reads this file without a preprocessor, and prints as PTX what a kernel needs. A float
   function that is missing here is the double one, rounded.

   Each function brings its argument near 0 and sums a Taylor series there. Where one double is not
   enough, a value is the sum of two, x and x_low. The error of a product p = a * b is exactly
   fma(a, b, -p), and that of a sum s = a + b with |a| >= |b| is exactly (a - s) + b. */

/* The printer has instructions for these. */
double fabs(double), rint(double), copysign(double, double), fma(double, double, double);
float fabsf(float), rintf(float), fmaf(float, float, float);
unsigned long bits_of(double x);
double double_of(unsigned long bits);
unsigned bits_of_float(float x);
float float_of(unsigned bits);
unsigned long high_product(unsigned long a, unsigned long b); /* a * b / 2^64 */

/* e^(x + x_low) = 2^k e^r, where r = x + x_low - k ln 2, and |r| <= (ln 2) / 2. */
double exp_of_sum(double x, double x_low) {
  const double ln2 = 0x1.62e42fefa39efp-1, ln2_low = 0x1.abc9e3b39803fp-56;
  if (!(fabs(x) < 750)) {
    return x < 0 ? 0 : x + __builtin_inf();
  }
  double k = rint(x * (1 / ln2));
  double r_high = fma(-k, ln2, x); /* exact */
  double r_low = fma(-k, ln2_low, x_low);
  double r = r_high + r_low;
  double series = 1.0 / 6227020800; /* (e^r - 1 - r) / r^2, from 1/13! down to 1/2! */
  series = fma(series, r, 1.0 / 479001600);
  series = fma(series, r, 1.0 / 39916800);
  series = fma(series, r, 1.0 / 3628800);
  series = fma(series, r, 1.0 / 362880);
  series = fma(series, r, 1.0 / 40320);
  series = fma(series, r, 1.0 / 5040);
  series = fma(series, r, 1.0 / 720);
  series = fma(series, r, 1.0 / 120);
  series = fma(series, r, 1.0 / 24);
  series = fma(series, r, 1.0 / 6);
  series = fma(series, r, 1.0 / 2);
  double head = 1 + r_high;
  double power = head + fma(r * r, series, (1 - head) + r_high + r_low);
  /* 2^k may be no double, but its two halves are. */
  long half = (int) k >> 1, other = (int) k - half;
  return power * double_of((half + 1023) << 52) * double_of((other + 1023) << 52);
}

double exp(double x) { return exp_of_sum(x, 0); }

float expf(float x) {
  const float ln2 = 0x1.62e43p-1f, ln2_low = -0x1.05c61p-29f;
  if (!(fabsf(x) < 110)) {
    return x < 0 ? 0 : x + __builtin_inff();
  }
  float k = rintf(x * (1 / ln2));
  float r_high = fmaf(-k, ln2, x);
  float r_low = -k * ln2_low;
  float r = r_high + r_low;
  float series = 1.0f / 40320;
  series = fmaf(series, r, 1.0f / 5040);
  series = fmaf(series, r, 1.0f / 720);
  series = fmaf(series, r, 1.0f / 120);
  series = fmaf(series, r, 1.0f / 24);
  series = fmaf(series, r, 1.0f / 6);
  series = fmaf(series, r, 1.0f / 2);
  float head = 1 + r_high;
  float power = head + fmaf(r * r, series, (1 - head) + r_high + r_low);
  int half = (int) k >> 1, other = (int) k - half;
  return power * float_of((half + 127) << 23) * float_of((other + 127) << 23);
}

/* ln(x) - guess, for a finite x > 0. If the guess is ln(x) rounded, the two have 63 good bits.

   With x = 2^e m and m within a factor sqrt(2) of 1, ln(x) = e ln 2 + 2 artanh(s), where
   s = (m - 1) / (m + 1), |s| < 0.172, and artanh(s) = s + s^3/3 + s^5/5 + ... */
double log_minus(double x, double guess) {
  const double ln2 = 0x1.62e42fefa39efp-1, ln2_low = 0x1.abc9e3b39803fp-56;
  const double two_thirds = 2.0 / 3, two_thirds_low = 0x1p-53 / 3;
  int subnormal = x < 0x1p-1022;
  long bits = bits_of(subnormal ? x * 0x1p64 : x);
  long exponent = (bits - (long) bits_of(0.7071067811865476)) >> 52;
  double e = (int) exponent - 64 * subnormal;
  double f = double_of(bits - (exponent << 52)) - 1;

  double divisor = 2 + f, divisor_low = (2 - divisor) + f, inverse = 1 / divisor;
  double s = f * inverse, s_low = fma(-s, divisor_low, fma(-s, divisor, f)) * inverse;
  double z = s * s, z_low = fma(s, s, -z);
  double cube = s * z, cube_low = fma(s, z_low, fma(s, z, -cube));
  double second = two_thirds * cube;
  double second_low =
      fma(two_thirds, cube_low, fma(two_thirds_low, cube, fma(two_thirds, cube, -second)));
  double series = 2.0 / 25;
  series = fma(series, z, 2.0 / 23);
  series = fma(series, z, 2.0 / 21);
  series = fma(series, z, 2.0 / 19);
  series = fma(series, z, 2.0 / 17);
  series = fma(series, z, 2.0 / 15);
  series = fma(series, z, 2.0 / 13);
  series = fma(series, z, 2.0 / 11);
  series = fma(series, z, 2.0 / 9);
  series = fma(series, z, 2.0 / 7);
  series = fma(series, z, 2.0 / 5);
  /* The derivative of 2 artanh(s) is 2 (1 + z + z^2 + ...). */
  double by_s_low = 2 * s_low * fma(z, z, 1 + z);

  double scale = e * ln2, scale_low = fma(e, ln2_low, fma(e, ln2, -scale));
  double head = 2 * s + second, head_low = (2 * s - head) + second;
  double sum = scale + head, sum_low = (scale - sum) + head;
  double low = sum_low + scale_low + head_low + second_low + by_s_low;
  return (sum - guess) + fma(cube * z, series, low);
}

double log(double x) {
  if (!(x > 0 && x < __builtin_inf())) {
    return x == 0 ? -__builtin_inf() : x < 0 ? __builtin_nan("") : x;
  }
  return log_minus(x, 0);
}

/* As above, with f = m - 1 and 2 s = f - s f. */
float logf(float x) {
  const float ln2 = 0x1.62e43p-1f, ln2_low = -0x1.05c61p-29f;
  if (!(x > 0 && x < __builtin_inff())) {
    return x == 0 ? -__builtin_inff() : x < 0 ? __builtin_nanf("") : x;
  }
  int subnormal = x < 0x1p-126f;
  int bits = bits_of_float(subnormal ? x * 0x1p32f : x);
  int exponent = (bits - (int) bits_of_float(0.70710678f)) >> 23;
  float e = exponent - 32 * subnormal;
  float f = float_of(bits - (exponent << 23)) - 1;
  float s = f / (2 + f), z = s * s;
  float series = 2.0f / 9;
  series = fmaf(series, z, 2.0f / 7);
  series = fmaf(series, z, 2.0f / 5);
  series = fmaf(series, z, 2.0f / 3);
  float sum = fmaf(e, ln2, f), sum_low = fmaf(e, ln2, -sum) + f;
  return sum + fmaf(-s, fmaf(-z, series, f), fmaf(e, ln2_low, sum_low));
}

/* e^(y ln |x|), and the special cases of C17 F.10.4.4. */
double pow(double x, double y) {
  if (x == 1 || y == 0) {
    return 1;
  }
  if (x != x || y != y) {
    return x + y;
  }
  int whole = rint(y) == y, odd = whole && 2 * rint(y / 2) != y;
  double size = fabs(x), sign = odd ? copysign(1, x) : 1;
  if (size == 0 || size == __builtin_inf()) {
    return (size > 1) == (y > 0) ? sign * __builtin_inf() : sign * 0;
  }
  if (x < 0 && !whole) {
    return __builtin_nan("");
  }
  if (size == 1) {
    return sign;
  }
  double ln = log_minus(size, 0), ln_low = log_minus(size, ln);
  double product = y * ln;
  return sign * exp_of_sum(product, fma(y, ln_low, fma(y, ln, -product)));
}

/* sin(quarters * pi/2 + r + r_low), for |r| up to about pi/4. */
double sine_near(int quarters, double r, double r_low) {
  double z = r * r, value;
  if (quarters & 1) {
    double series = 1.0 / 20922789888000; /* (cos r - 1 + z/2) / z^2, from 1/16! down to 1/4! */
    series = fma(series, z, -1.0 / 87178291200);
    series = fma(series, z, 1.0 / 479001600);
    series = fma(series, z, -1.0 / 3628800);
    series = fma(series, z, 1.0 / 40320);
    series = fma(series, z, -1.0 / 720);
    series = fma(series, z, 1.0 / 24);
    double head = 1 - z / 2, head_low = fma(-r, r / 2, 1 - head);
    value = head + fma(z * z, series, fma(-r, r_low, head_low));
  } else {
    double series = 1.0 / 355687428096000; /* (sin r - r) / r^3, from 1/17! down to 1/3! */
    series = fma(series, z, -1.0 / 1307674368000);
    series = fma(series, z, 1.0 / 6227020800);
    series = fma(series, z, -1.0 / 39916800);
    series = fma(series, z, 1.0 / 362880);
    series = fma(series, z, -1.0 / 5040);
    series = fma(series, z, 1.0 / 120);
    series = fma(series, z, -1.0 / 6);
    value = r + fma(r * z, series, r_low * (1 - z / 2));
  }
  return quarters & 2 ? -value : value;
}

/* 2/pi in base 2^64. Digit 0 stands before the point. */
unsigned long digit_of_two_over_pi(int i) {
  return i == 0    ? 0
         : i == 1  ? 0xa2f9836e4e441529
         : i == 2  ? 0xfc2757d1f534ddc0
         : i == 3  ? 0xdb6295993c439041
         : i == 4  ? 0xfe5163abdebbc561
         : i == 5  ? 0xb7246e3a424dd2e0
         : i == 6  ? 0x06492eea09d1921c
         : i == 7  ? 0xfe1deb1cb129a73e
         : i == 8  ? 0xe88235f52ebb4484
         : i == 9  ? 0xe99c7026b45f7e41
         : i == 10 ? 0x3991d639835339f4
         : i == 11 ? 0x9c845f8bbdf9283b
         : i == 12 ? 0x1ff897ffde05980f
         : i == 13 ? 0xef2f118b5a0a6d1f
         : i == 14 ? 0x6d367ecf27cb09b7
         : i == 15 ? 0x4f463f669e5fea2d
         : i == 16 ? 0x7527bac7ebe5f17b
         : i == 17 ? 0x3d0739f78a5292ea
         : i == 18 ? 0x6bfb5fb11f8d5d08
                   : 0x56033046fc7b6bab;
}

/* The 64 bits of those digits that follow the first few. */
unsigned long bits_of_two_over_pi(int skipped) {
  int digit = skipped >> 6, shift = skipped & 63;
  return digit_of_two_over_pi(digit) << shift | digit_of_two_over_pi(digit + 1) >> 1 >> (63 - shift);
}

/* The same as sine, for x >= 2^30, after Payne and Hanek (1983). With x = m 2^e, the early bits of
   2/pi add only whole turns to x * 2/pi, so m is multiplied by the next 192. No double comes closer
   than 2^-62 to a multiple of pi/2, so 126 bits of the product's fraction leave enough. */
double sine_of_huge(double x, int quarters) {
  const double half_pi = 0x1.921fb54442d18p0, half_pi_low = 0x1.1a62633145c07p-54;
  unsigned long m = (bits_of(x) & 0xfffffffffffff) | 1ul << 52;
  int skipped = (int) (bits_of(x) >> 52) - 1075 + 62;
  unsigned long first = bits_of_two_over_pi(skipped);
  unsigned long second = bits_of_two_over_pi(skipped + 64);
  unsigned long third = bits_of_two_over_pi(skipped + 128);
  unsigned long low = m * second + high_product(m, third);
  unsigned long high = m * first + high_product(m, second) + (low < m * second);

  /* The top two bits count quarter turns. The rest, taken as signed, is what the nearest leaves. */
  int nearest = (int) ((high + (1ul << 61)) >> 62);
  long fraction = (long) (high << 2 | low >> 62);
  double top = (fraction >> 11) * 0x1p-53;
  double middle = ((fraction & 2047) << 42 | (long) (low << 2 >> 22)) * 0x1p-106;
  double bottom = (long) (low & 0xfffff) * 0x1p-126;
  double t = top + middle, t_low = (top - t) + middle + bottom;
  double r = t * half_pi;
  double r_low = fma(t_low, half_pi, fma(t, half_pi_low, fma(t, half_pi, -r)));
  return sine_near(quarters + nearest, r, r_low);
}

/* sin(x + quarters * pi/2), for x >= 0. */
double sine(double x, int quarters) {
  const double half_pi = 0x1.921fb54442d18p0, half_pi_low = 0x1.1a62633145c07p-54;
  const double half_pi_lowest = -0x1.f1976b7ed8fbcp-110;
  if (!(x < 0x1p30)) {
    return x < __builtin_inf() ? sine_of_huge(x, quarters) : x - x;
  }
  double k = rint(x * (1 / half_pi));
  double a = fma(-k, half_pi, x); /* exact */
  double b = -k * half_pi_low, b_low = fma(-k, half_pi_low, -b);
  double r = a + b;
  double r_low = fabs(a) >= fabs(b) ? (a - r) + b : (b - r) + a;
  return sine_near(quarters + (int) k, r, fma(-k, half_pi_lowest, r_low + b_low));
}

double sin(double x) { return copysign(1, x) * sine(fabs(x), 0); }

double cos(double x) { return sine(fabs(x), 1); }
