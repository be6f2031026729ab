/* Poisson's equation by successive over-relaxation: a sweep in place. */
#include "harness.h"

KERNEL void kernel(int sweeps, int n, double omega, double source[n][n], double u[n][n])
{
    for (int t = 0; t < sweeps; t++)
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++) {
                double around = u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1];
                u[i][j] += omega * (0.25 * (around - source[i][j]) - u[i][j]);
            }
}

int main(int argc, char **argv)
{
    int sweeps = size(argc, argv, 11, 100), n = size(argc, argv, 57, 1500);
    void *source = random_doubles(n * n), *u = random_doubles(n * n);
    TIMED(kernel(sweeps, n, 1.5, source, u));
    print_hash("u", u, sizeof(double[n][n]));
    return 0;
}
