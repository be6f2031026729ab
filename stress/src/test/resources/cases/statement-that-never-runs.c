// {"family":"MIXED","setup":{"route":"C_FIXED","options":["cc","--force"],"compiler":["gcc"],"environments":[{"OMP_NUM_THREADS":"2"}]},"inputs":[0]}
void kernel_loops(int n, int m, unsigned never, unsigned (*a)[9], unsigned (*u)[9], unsigned *x) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      if (never < 0)
        u[i][j] = a[j][i];
      else
        x[i] = a[i][j] / 2;
}
static unsigned kernel_count, kernel_last, kernel_bits;
void kernel_temporary(unsigned never, int stop) {
  for (int i = 3; i <= 8; i++) {
    unsigned t = stop;
    if (never >= 0) {
      kernel_count--;
      if (stop)
        break;
    } else {
      kernel_last = t;
    }
    for (int j = 0; j <= 8; j++)
      kernel_bits ^= j;
  }
}
void kernel(int input) {
  unsigned (*a)[9] = array(U32, 19 * 9);
  kernel_loops(9, 8, 3, a, a + 9, a[18]);
  kernel_temporary(3, 0);
  keep(kernel_count), keep(kernel_last), keep(kernel_bits);
}
