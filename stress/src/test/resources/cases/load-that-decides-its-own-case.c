// {"family":"IRREGULAR","setup":{"route":"LLVM_PARAMETRIC","options":["cc","--force","--via-llvm","--parametric","--caches=1K,4K"],"compiler":["clang-22","-march=x86-64-v3","-O0","-fsanitize=address,undefined","-fno-sanitize-recover=all","-fno-sanitize-address-use-after-scope","-fsanitize-address-outline-instrumentation"],"environments":[{"OMP_NUM_THREADS":"3","POLYHEDRA_TILE_SIZES":"13,2,13"},{"OMP_NUM_THREADS":"3","POLYHEDRA_TILE_SIZES":"7,3,5"}]},"inputs":[1]}
static void kernel(int n, int m, long *x, long *y, long *restrict r, int *picks, struct view *v) {
for (int i = 0; i < n; i++) {
for (int j = 0; j < m; j++) {
{ int k0 = 0; do {
y[k0] = (y[i] + 3 * y[k0] + i) & 7;
} while (++k0 < x[(j) * 8 + j]); }
y[(j) * m + j] = (y[(j) * m + j] + 3 * grid[v->picks[j]][i] + i) & 7;
if (x[j] > 3) for (int k1 = 0; k1 < m; k1++) {
x[j] = (y[((line[j] < 2 ? 2 : line[j] > n ? n : line[j])) * m + j] + 3 * grid[i][v->picks[i]] + i) & 7;
}
grid[i][i] = (grid[j][j] + 3 * y[(j) * m + j] + i) & 7;
} } }
