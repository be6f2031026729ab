// {"family":"MIXED","setup":{"route":"C_FIXED","options":["cc","--force"],"compiler":["gcc"],"environments":[{"OMP_NUM_THREADS":"2"}]},"inputs":[0]}
void kernel_loops(int n, int m, unsigned never, unsigned (*a)[9], unsigned (*u)[9], unsigned *x) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      if (never < 0)
        u[i][j] = a[j][i];
      else
        x[i] = a[i][j] / 2;
}
void kernel_temporary(int n, unsigned never, unsigned (*a)[9], unsigned *x) {
  for (int i = 0; i < n; i++) {
    unsigned t = 5;
    if (never >= 0)
      x[1]--;
    else
      x[0] = t;
    for (int j = 0; j < n; j++)
      a[7][6] |= j;
  }
}
void kernel(int input) {
  unsigned (*a)[9] = array(U32, 19 * 9);
  kernel_loops(9, 8, 3, a, a + 9, a[18]);
  kernel_temporary(9, 3, a, a[18]);
}
