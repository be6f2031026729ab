static double shared[16], last;

PROGRAMS

void drive(int program, int input) {
  /* n, m, and the row that serves as scratch */
  static const int inputs[][3] = {{9, 7, 32}, {4, 11, 32}, {1, 1, 32}, {0, 3, 32}, {5, 0, 32}, {6, 6, 2}};
  const int *in = inputs[input];
  double (*data)[16] = array(F64, 33 * 16);
  adopt(shared, F64, 16), adopt(&last, F64, 1);
  keep_real(kernels[program](in[0], in[1], data, data + 16, data[in[2]]));
}
