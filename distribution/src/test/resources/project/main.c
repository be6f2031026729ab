#include <stdio.h>

#ifdef __cplusplus
extern "C"
#endif
int corner(int n, int step);

int main(void) {
  return printf("%d\n", corner(40, 1)) < 0;
}
