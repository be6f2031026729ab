#include <stddef.h>
#include "polyhedra.h"
struct cell { double x; float f; int count; double v[3]; };

PROGRAMS

void drive(int program, int input) {
  /* n, m, ld, inc, step, lo, and the distance from a to b */
  static const int inputs[][7] = {
      {7, 6, 30, 1, 1, 0, 9000}, {5, 8, 31, 2, 2, 3, 9000}, {6, 5, -29, -1, 3, -2, 9000},
      {4, 7, 1, 24, 2, 1, 9000}, {7, 6, 6, 1, 1, 0, 9000}, {7, 6, 5, 1, 2, 0, 9000},
      {6, 6, 0, 0, 1, 0, 9000}, {8, 7, 12, 1, 1, 1, 0}, {8, 7, 12, 1, 2, 0, 13},
      {6, 8, -12, 2, 1, 0, -70}, {1, 9, 3, 1, 4, 0, 9000}, {9, 1, 1, 0, 1, 0, 9000},
      {0, 5, 9, 1, 1, 0, 9000}, {5, 0, 9, 1, 2, 0, 9000}, {3, -2, 9, 1, 1, 0, 9000},
      {3, 23, 40, 1, 1, 0, 9000}};
  static struct cell cells[1200];
  const int *in = inputs[input];
  double *pool = array(F64, 24000);
  for (int e = 0; e < 1200; e++)
    cells[e] = (struct cell) {pool[e], e * 7 % 16, e % 7, {1, pool[2 * e], e}};
  keep(kernels[program](in[0], in[1], in[2], in[3], in[4], in[5], pool + 7000, pool + 7000 + in[6],
                        cells + 600));
  keep_array(cells, I64, sizeof cells / 8);
}
