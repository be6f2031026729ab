/* A tensor of order three, multiplied by a matrix along its first index. */
#include "harness.h"

KERNEL void kernel(int n, int m, double u[m][n], double t[n][n][n], double out[m][n][n])
{
    for (int a = 0; a < m; a++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                for (int i = 0; i < n; i++)
                    out[a][j][k] += u[a][i] * t[i][j][k];
}

int main(int argc, char **argv)
{
    int n = size(argc, argv, 19, 190), m = size(argc, argv, 35, 150);
    void *u = random_doubles(m * n), *t = random_doubles(n * n * n);
    void *out = random_doubles(m * n * n);
    TIMED(kernel(n, m, u, t, out));
    print_hash("out", out, sizeof(double[m][n][n]));
    return 0;
}
