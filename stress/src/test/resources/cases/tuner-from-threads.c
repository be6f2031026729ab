// {"family":"MIXED","setup":{"route":"RACES_CC","options":["cc","--force","--tune"],"compiler":["gcc","-fsanitize=thread"],"environments":[{"OMP_NUM_THREADS":"3"}]},"inputs":[0]}
#include <pthread.h>
void kernel_loops(int n, double (*a)[24], double (*b)[24]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] += b[j][i];
}
static void *kernel_caller(void *data) {
  double (*a)[24] = data;
  for (volatile int call = 0; call < 300; call++)
    kernel_loops(call % 2 ? 24 : 9, a, a + 24);
  return NULL;
}
void kernel(int input) {
  pthread_t threads[3];
  for (int k = 0; k < 3; k++)
    pthread_create(&threads[k], NULL, kernel_caller, array(F64, 2 * 24 * 24));
  for (int k = 0; k < 3; k++)
    pthread_join(threads[k], NULL);
}
