/* Diffusion on a plate whose conductivity varies: a sweep, then a copy back. */
#include "harness.h"

KERNEL void kernel(int steps, int n, int m, double conductivity[n][m], double u[n][m], double next[n][m])
{
    for (int t = 0; t < steps; t++) {
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < m - 1; j++) {
                double around = u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1];
                next[i][j] = u[i][j] + 0.2 * conductivity[i][j] * (around - 4 * u[i][j]);
            }
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < m - 1; j++)
                u[i][j] = next[i][j];
    }
}

int main(int argc, char **argv)
{
    int steps = size(argc, argv, 9, 200), n = size(argc, argv, 41, 2200), m = size(argc, argv, 53, 2000);
    void *conductivity = random_doubles(n * m), *u = random_doubles(n * m);
    void *next = random_doubles(n * m);
    TIMED(kernel(steps, n, m, conductivity, u, next));
    print_hash("u", u, sizeof(double[n][m]));
    return 0;
}
