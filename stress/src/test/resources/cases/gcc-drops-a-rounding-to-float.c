// {"family":"MIXED","setup":{"route":"C_ASSUME","options":["cc","--force","--assume=side = 7"],"compiler":["gcc","-O2","-march=native"],"environments":[{"OMP_NUM_THREADS":"2"}]},"inputs":[0]}
void kernel_rows(int n, float *x, float (*a)[40]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      x[i] = (float) (x[i] * 0.7 + a[i][j]) * 0.9 + 0.1;
}
void kernel_short(int side, float *x, double *a) {
  for (int i = 0; i < side; i++)
    for (int j = i; j < side - 1; j++)
      x[j] += a[j * side + i];
}
void kernel_pairs(int n, float (*x)[2], double (*a)[2]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 2; j++)
      x[0][j] += a[i][j];
}
void kernel(int input) {
  float (*m)[40] = array(F32, 42 * 40);
  kernel_rows(40, m[40], m);
  double *d = array(F64, 80);
  kernel_short(7, m[41], d);
  kernel_pairs(40, (void *) &m[41][10], (void *) d);
}
