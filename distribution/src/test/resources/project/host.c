/* Loads a plug-in, calls it on several threads and unloads it, again and again. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

static int (*corner)(int, int);

static void *call(void *sum) {
  for (int k = 0; k < 20; k++)
    *(int *)sum += corner(40, 1);
  return 0;
}

int main(int argc, char **argv) {
  int total = 0;
  for (int round = 0; round < 10; round++) {
    void *plugin = dlopen(argv[argc - 1], RTLD_NOW);
    pthread_t threads[2];
    int sums[3] = {0};
    *(void **)&corner = dlsym(plugin, "corner");
    call(&sums[2]); /* this thread, and any workers that it gets, outlive the plug-in */
    for (int k = 0; k < 2; k++)
      pthread_create(&threads[k], 0, call, &sums[k]);
    for (int k = 0; k < 2; k++)
      pthread_join(threads[k], 0);
    total += sums[0] + sums[1] + sums[2];
    if (dlclose(plugin) || dlopen(argv[argc - 1], RTLD_NOW | RTLD_NOLOAD))
      return 1;
  }
  printf("%g\n", total / 600.0);
  return 0;
}
