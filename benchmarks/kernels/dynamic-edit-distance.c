/* The edit distance between all prefixes of two strings. */
#include "harness.h"

#define MIN(a, b) ((a) < (b) ? (a) : (b))

KERNEL void kernel(int n, int m, int a[n], int b[m], int distance[n + 1][m + 1])
{
    for (int j = 0; j <= m; j++)
        distance[0][j] = j;
    for (int i = 1; i <= n; i++) {
        distance[i][0] = i;
        for (int j = 1; j <= m; j++) {
            int replace = distance[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            int gap = MIN(distance[i - 1][j], distance[i][j - 1]) + 1;
            distance[i][j] = MIN(replace, gap);
        }
    }
}

int main(int argc, char **argv)
{
    int n = size(argc, argv, 67, 12000), m = size(argc, argv, 75, 10000);
    void *a = random_ints(n, 4), *b = random_ints(m, 4);
    void *distance = random_ints((n + 1) * (m + 1), 1);
    TIMED(kernel(n, m, a, b, distance));
    print_hash("distance", distance, sizeof(int[n + 1][m + 1]));
    return 0;
}
