/* Runs kernels on tables whose rows lie in many orders, and overlap in many ways. */
enum { SIDE = 12, LINES = 2 * (SIDE + SIDE * SIDE), WIDTH = 16, POOL = (LINES + 4) * WIDTH };

struct pair { double first, second; };
struct matrix { int tag; double **rows; };
struct line { long tag; double *data; };

static double pool[POOL];
static double *a_global[SIDE], *b_global[SIDE];

#define PARAMETERS                                                                      \
  int n, int m, int steps, double **a, double **b, struct matrix *a_matrix,             \
      struct matrix *b_matrix, struct line *a_lines, struct line *b_lines,              \
      double ***a_cube, double ***b_cube, double *x, double *y, double *z

PROGRAMS

enum { IN_ORDER, INTERLEAVED, BACKWARDS, SHUFFLED, EQUAL, TIGHT, SHARED, SAME, BUFFERS, LAYOUTS };

/* Returns column 0 of a row. Those of a cube come after those of the matrix. */
static double *row(int layout, int array, int index) {
  int half = LINES / 2, line = array * half + index;
  switch (layout) {
  case INTERLEAVED: line = 2 * index + array; break;
  case BACKWARDS: line = LINES - 1 - line; break;
  case SHUFFLED: line = line * 101 % LINES; break;
  case EQUAL: line -= index % SIDE == 4 ? 2 : 0; break;
  case TIGHT: return pool + 1 + 6 * line;
  case SHARED: line = index % SIDE == 2 ? index + array : line; break;
  case SAME: line = index; break;
  }
  return pool + 1 + WIDTH * line;
}

/* Each of seven sizes comes in each layout. */
void drive(int program, int input) {
  static const int sizes[][3] = {{7, 6, 4}, {4, 9, 5}, {9, 4, 3}, {1, 2, 1}, {0, 3, 2}, {5, -1, 2}, {3, 3, 0}};
  static double *planes[2][SIDE][SIDE], **cubes[2][SIDE];
  static struct line lines[2][SIDE];
  struct matrix matrices[2] = {{0, a_global + 1}, {0, b_global + 1}};
  const int *size = sizes[input / LAYOUTS], layout = input % LAYOUTS;
  for (int array = 0; array < 2; array++)
    for (int i = 0; i < SIDE; i++) {
      (array ? b_global : a_global)[i] = lines[array][i].data = row(layout, array, i);
      cubes[array][i] = planes[array][i] + 1;
      for (int j = 0; j < SIDE; j++) planes[array][i][j] = row(layout, array, SIDE * (i + 1) + j);
    }
  adopt(pool, F64, POOL);
  double *x = pool + LINES * WIDTH + 1, *y = x + (layout == BUFFERS ? 2 : WIDTH);
  keep(kernels[program](size[0], size[1], size[2], a_global + 1, b_global + 1, matrices, matrices + 1,
                        lines[0] + 1, lines[1] + 1, cubes[0] + 1, cubes[1] + 1, x, y, x + 2 * WIDTH));
}
