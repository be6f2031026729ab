#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define PICK(...) ((const long[]) {__VA_ARGS__})[input]
#define MIN(x, y) ((x) < (y) ? (x) : (y))
#define MAX(x, y) ((x) > (y) ? (x) : (y))
#define MIN_ONCE(x, y) ({ __auto_type x_ = (x); __auto_type y_ = (y); y_ < x_ ? y_ : x_; })
#define MAX_ONCE(x, y) ({ __auto_type u_ = (x); __auto_type v_ = (y); u_ >= v_ ? u_ : v_; })

static inline long MIN_CALL(long x, long y) { if (x < y) return x; return y; }
static inline long MAX_CALL(long x, long y) { if (y > x) x = y; return x; }
static inline double soft(double x) { if (x < 0) return x / 8; x += 1; return 1 - 1 / x; }

#define TYPE(tag, T) \
  struct view_##tag { long rows, columns; T *data; }; \
  struct pair_##tag { T x, y; }; \
  static inline T *at_##tag(const struct view_##tag *v, long i, long j) { return &v->data[i * v->columns + j]; } \
  static inline T clamp_##tag(T x, int low, int high) { return x < low ? low : x > high ? high : x; }
TYPE(F64, double) TYPE(F32, float) TYPE(F80, long double) TYPE(I64, long) TYPE(U64, size_t)
TYPE(I32, int) TYPE(U32, unsigned) TYPE(I16, short) TYPE(U16, unsigned short)
TYPE(I8, signed char) TYPE(U8, unsigned char) TYPE(BOOL, _Bool)

PROGRAMS

/* Sizes.java describes the inputs. */
void drive(int program, int input) {
  use_data(input == 1 ? WHOLE_NUMBERS : input == 6 ? ODDITIES : FRACTIONS);
  if (input == 4 || input == 5)
    allow_overlap();
  kernels[program](input);
}
