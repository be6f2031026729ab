PROGRAMS

void drive(int program, int input) {
  enum { WIDTH = 192 };
  /* n, m, and the rows from a to b */
  static const int inputs[][3] = {{9, 7, WIDTH}, {35, 7, WIDTH}, {6, 34, WIDTH}, {1, 2, WIDTH},
                                  {0, 3, WIDTH}, {5, -1, WIDTH}, {8, 8, 0}, {6, 7, 3}};
  const int *in = inputs[input];
  double (*a)[WIDTH] = array(F64, (WIDTH + in[2]) * WIDTH), *v = array(F64, WIDTH);
  keep_real(kernels[program](in[0], in[1], a, a + in[2], v));
}
