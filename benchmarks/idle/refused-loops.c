/* Loops of everyday code, each of which is refused or promises no gain. */
#include <stdio.h>
#include <stdlib.h>

struct node {
  struct node *next;
  int value;
};

void release(struct node *list) {
  while (list) {
    struct node *next = list->next;
    free(list);
    list = next;
  }
}

void show(int n, const int *values) {
  for (int i = 0; i < n; i++)
    printf("%d\n", values[i]);
}

int find(int n, const int *values, int wanted) {
  for (int i = 0; i < n; i++)
    if (values[i] == wanted)
      return i;
  return -1;
}

unsigned hash(int n, const unsigned char *bytes) {
  unsigned sum = 5381;
  for (int i = 0; i < n; i++)
    sum = sum * 33 ^ bytes[i];
  return sum;
}
