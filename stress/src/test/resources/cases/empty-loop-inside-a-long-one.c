// {"family":"MIXED","setup":{"route":"LLVM_PARAMETRIC","options":["cc","--force","--via-llvm","--parametric","--caches=32K,1M"],"compiler":["clang-22","-march=native","-O0","-fsanitize=address,undefined","-fno-sanitize-recover=all","-fno-sanitize-address-use-after-scope","-fsanitize-address-outline-instrumentation"],"environments":[{"OMP_NUM_THREADS":"2","POLYHEDRA_TILE_SIZES":"2,100000,2"},{"OMP_NUM_THREADS":"1","POLYHEDRA_TILE_SIZES":"2,3,13"}]},"inputs":[2]}
static unsigned kernel_C[11][84];
__attribute__((noinline)) void kernel_loops(int unused
    , int n
    , unsigned p
    , long *I
    , size_t U2
    , long *U
) {
  unsigned j = 77;
  long s = 1;
  for (unsigned i = 1; i < p; i++) {
    for (j = (i + 1); j < n; j++) {
      U[(((i * i) / 8) * p + 0) * U2 + j] = (kernel_C[I[i]][j] >> 1);
      s = MAX_ONCE(s, s);
    }
  }
  keep(j);
  keep(s);
}
void kernel(int input) {
  use_seed(910067 + input);
  long n = PICK(7, 20, -1, 6, 3, 9, 12, 84);
  long p = PICK(5, 21, 0, 6, 8, 6, 12, 92);
  adopt(&kernel_C, U32, sizeof kernel_C / sizeof(unsigned));
  void *I = indices(I64, PICK(5, 19, 1, 5, 2, 6, 11, 83));
  long U2 = PICK(7, 23, 1, 6, 6, 12, 12, 84);
  void *U = array(I64, PICK(77, 19340, 1, 78, 3, 225, 1740, 6491604));
  kernel_loops(0
    , n
    , p
    , I
    , U2
    , U
  );
}
