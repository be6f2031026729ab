// {"family":"MIXED","setup":{"route":"C_FIXED","options":["cc","--force","--tile-sizes=100000,2,2"],"compiler":["gcc"],"environments":[{"OMP_NUM_THREADS":"2"}]},"inputs":[0]}
static unsigned kernel_B[8][105], kernel_C[8][105];
void kernel_loops(int m, int n, unsigned (*B)[105], unsigned (*C)[105]) {
  int e = 0;
  if (e < n) do {
    for (int f = 0; f < m; f += 8)
      if (e <= 0)
        for (int i = e; i != MIN(e + 4, n); i++)
          for (int j = 1 + f; j < 1 + MIN(f + 8, m); j++)
            B[MIN_CALL(i + 1, n - 1)][j - 1] += C[i][j - 1] - i / 2;
    e += 4;
  } while (e < n);
}
void kernel(int input) {
  adopt(kernel_B, U32, 840), adopt(kernel_C, U32, 840);
  kernel_loops(20, 7, kernel_B, kernel_C);
}
