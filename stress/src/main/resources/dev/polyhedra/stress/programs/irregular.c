static long memory[1200], apart[400], grid[24][24], line[300];
static const int moves[8] = {0, 1, -1, 0, 2, 1, -1, 1};
struct view { int count; long *data; int *picks; };

PROGRAMS

static void fill(long *p, int count) {
  adopt(p, U64, count);
  while (count--) *p++ &= 7;
}

/* Each of five sizes comes with 16 ways for the arrays to lie. */
void drive(int program, int input) {
  static const int sizes[][2] = {{7, 5}, {4, 8}, {1, 1}, {0, 3}, {3, 0}};
  static const int distances[] = {300, 0, 1, 3, 7, 8, 13, 30, 56, -1, -4, -7, -20};
  const int *size = sizes[input / 16], way = input % 16;
  long *x = way == 15 ? &grid[2][0] : memory + 100, *y = memory + 100 + distances[way % 13];
  int own[100], *picks = way == 13 ? (int *) y : way == 14 ? (int *) (x + 3) : own;
  struct view v = {size[0], x, picks};
  fill(memory, 1200), fill(apart, 400), fill((long *) grid, 576), fill(line, 300);
  for (int i = 0; i < 100; i++) own[i] = (int) apart[i];
  kernels[program](size[0], size[1], x, y, apart + 50, picks, &v);
}
