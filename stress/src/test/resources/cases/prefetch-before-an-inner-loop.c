// {"family":"PRODUCTS","setup":{"route":"C_ASSUME","options":["cc","--force","--assume=n = 7 and m = 3 and p = 2","--budget=200000"],"compiler":["clang-22","-march=native","-O0","-fsanitize=address,undefined","-fno-sanitize-recover=all","-fno-sanitize-address-use-after-scope","-fsanitize-address-outline-instrumentation"],"environments":[{"OMP_NUM_THREADS":"2"}]},"inputs":[0,1,2,3,4,5]}
void kernel_run(PARAMETERS) {
  ARRAYS(float, float)
  for (int j = 0; j < m; j++) for (int i = 0; i < n; i++) { Sum s = 2; for (int k = 0; k < p; k++) for (int l = 0; l < q; l++) { Sum d = a[l][i][k] + b[l][k][j]; if (d < s) s = d; } c[0][j][i] = s - 1; }
}
void touch_kernel(PARAMETERS) {
  ARRAYS(float, float)
  for (int j = 0; j < m; j++) for (int i = 0; i < n; i++) { Sum s = 2; for (int k = 0; k < p; k++) for (int l = 0; l < q; l++) { Sum d = TOUCH(a[l][i][k]) + TOUCH(b[l][k][j]); if (d < s) s = d; } TOUCH(c[0][j][i]) = s - 1; }
}
void fill_kernel(PARAMETERS) { FILL(float, x, 37) FILL(float, y, 41) FILL(float, z, 43) }
static struct parts kernel(void) { return (struct parts) {fill_kernel, touch_kernel, kernel_run}; }
