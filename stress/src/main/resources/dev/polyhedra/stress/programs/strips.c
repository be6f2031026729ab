#include <math.h>

PROGRAMS

/* The sizes lie around those of the strips. */
void drive(int program, int input) {
  static const int sizes[][2] = {{0, 3}, {5, 0}, {1, 1}, {3, 9}, {17, 2}, {34, 35}, {75, 41}, {131, 140}};
  const int n = sizes[input][0], m = sizes[input][1], side = (n > m ? n : m) + 2;
  float *a = array(F32, side * side), *b = array(F32, side * side), *c = array(F32, side * side);
  float *x = array(F32, side), *w = array(F32, side);
  kernels[program](n, m, side, a, b, c, x, w);
}
