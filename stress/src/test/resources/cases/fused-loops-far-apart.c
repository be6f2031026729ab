// {"family":"SMALL","setup":{"route":"C_OPT","options":["opt","--force","--budget=1000000","--tile-sizes=4,13,3"],"compiler":["gcc","-march=native","-O0","-fwrapv","-funsigned-char","-fsanitize=address,undefined","-fno-sanitize-recover=all","-fno-sanitize-address-use-after-scope","-fno-sanitize=null,pointer-overflow"],"environments":[{"OMP_NUM_THREADS":"5"}]},"inputs":[1]}
__attribute__((noinline)) void kernel_loops(int unused
    , int d
    , int j0
    , int m
    , int n
    , int p
    , struct view_F64 *A
    , struct view_F32 *B
    , struct view_F32 *C
    , size_t U2
    , float *U
    , struct view_F32 *Y
) {
  for (int i = 0; i < n; i++) {
    for (int j = (j0 + 1); j < (j0 + p); j++) {
      switch (((j - j0) % 3)) {
      case 0: {
        A->data[(i + 2) * A->columns + ((j - j0) + 2)] += n;
      }
      case 1: {
        B->data[i * B->columns + (j - j0)] = ((i <= (m - 2)) ? B->data[i * B->columns + (j - j0)] : B->data[(i - 1) * B->columns + ((j - j0) - 1)]);
      } break;
      default: {
        A->data[i * A->columns + ((i - d) + 2)] = (((C->data[i * C->columns + (j - j0)] + U[(((i - 1) + 1) * n + MIN((i + 1), (n - 1))) * U2 + ((j - j0) + 1)]) - Y->data[(i + 1)]) / 3);
      }
      }
    }
  }
}
void kernel(int input) {
  use_seed(115521 + input);
  long d = PICK(2, 2, 2, 2, 2, 2, 2, 2);
  long j0 = PICK(1000, 2147483545, 2147483545, 2147483545, 1000, 0, -5, -5);
  long m = PICK(6, 31, 2, 2, 9, 9, 12, 68);
  long n = PICK(7, 10, 0, 2, 6, 8, 17, 86);
  long p = PICK(5, 15, 2, 2, 5, 4, 27, 99);
  void *A = &(struct view_F64) {0, PICK(10, 20, 2, 7, 7, 10, 29, 104), array(F64, PICK(87, 237, 2, 25, 56, 98, 551, 9149))};
  void *B = &(struct view_F32) {0, PICK(5, 18, 4, 2, 5, 3, 30, 99), array(F32, PICK(35, 177, 1, 4, 30, 25, 507, 8514))};
  void *C = &(struct view_F32) {0, PICK(5, 18, 1, 5, 5, 4, 30, 99), array(F32, PICK(35, 177, 1, 7, 30, 32, 507, 8514))};
  long U2 = PICK(6, 16, 4, 6, 6, 5, 31, 100);
  void *U = array(F32, PICK(294, 1600, 1, 21, 216, 320, 8956, 739600));
  void *Y = &(struct view_F32) {0, PICK(8, 11, 0, 3, 7, 9, 18, 87), array(F32, PICK(8, 11, 1, 3, 7, 9, 18, 87))};
  kernel_loops(0
    , d
    , j0
    , m
    , n
    , p
    , A
    , B
    , C
    , U2
    , U
    , Y
  );
}
