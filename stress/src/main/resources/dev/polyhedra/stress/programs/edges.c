#include <limits.h>
#include <math.h>
#include <stdlib.h>

#define TILDE ~

enum level { LOW, HIGH = 9 };
struct point { float x, y; };
struct item { double weight; struct point inner; int count; unsigned char tags[2]; short small; };

static const signed char table[4] = {3, -128, 127, 0};
static unsigned total;

static inline short half(int x) { return x / 2; }
static inline void bump(unsigned long *place, unsigned char by) { *place = *place * 5 + by; }

/* No subscript of a call with a meaning is expected beyond this, on either side. */
enum { REACH = 300 };

struct input {
  unsigned long p, q;
  long n, m;
  unsigned long *a;
  struct item *v;
};

#define TAG(T) _Generic((T) 0, double: F64, float: F32, long double: F80, _Bool: BOOL, default: \
                        sizeof(T) == 8 ? I64 : sizeof(T) == 4 ? I32 : sizeof(T) == 2 ? I16 : I8)
#define AROUND(T, rows, length) ((T *) array(TAG(T), 2 * (rows) * (length)) + (rows) * (length))

#define CALLER(name, loops, B, C) \
  static void name(const struct input *in) { \
    B *b = AROUND(B, REACH, 1); \
    loops(in->p, in->q, in->n, in->m, in->a, b, (void *) AROUND(C, 24, 32), in->v); \
  }

PROGRAMS

void drive(int program, int input) {
  static const long bases[] = {0, 3, 1, 0, -4, 120, 250, 32760, 65530, INT_MAX - 7, INT_MIN + 2, UINT_MAX - 5L,
                               LONG_MAX - 9, LONG_MIN + 3, 0, -2};
  static const int spans[] = {9, 0, -1, 12, 7, 7, 5, 9, 8, 7, 6, 8, 9, 5, 1, 2};
  static const int sizes[][2] = {{9, 6}, {0, 3}, {1, 1}, {13, 2}, {5, 0}, {4, -2}, {-1, 4}, {6, 7}};
  const int *size = sizes[input < 8 ? input : input % 2 * 7];
  struct item *items = own_array(U8, 2 * REACH * sizeof *items);
  for (int k = 0; k < 2 * REACH; k++)
    items[k] = (struct item) {k / 7.0, {k % 5, k % 3 - 1.5f}, 3, {k, 3 * k}, k % 11};
  total = 1;
  const struct input in = {bases[input], bases[input] + (unsigned long) spans[input], size[0], size[1],
                           AROUND(unsigned long, REACH, 1), items + REACH};
  kernels[program](&in);
  keep(total);
  for (int k = 0; k < 2 * REACH; k++) /* any NaN will do */
    keep_real(items[k].weight), keep_real(items[k].inner.x), items[k].weight = items[k].inner.x = 0;
}
