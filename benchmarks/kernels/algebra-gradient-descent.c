/* Least squares by gradient descent: products of a matrix and its transpose with vectors. */
#include "harness.h"

KERNEL void kernel(int steps, int m, int n, double rate, double a[m][n], double b[m], double x[n],
                   double residual[m])
{
    for (int t = 0; t < steps; t++) {
        for (int i = 0; i < m; i++) {
            residual[i] = b[i];
            for (int j = 0; j < n; j++)
                residual[i] -= a[i][j] * x[j];
        }
        for (int j = 0; j < n; j++)
            for (int i = 0; i < m; i++)
                x[j] += rate * a[i][j] * residual[i];
    }
}

int main(int argc, char **argv)
{
    int steps = size(argc, argv, 3, 40), m = size(argc, argv, 47, 3000), n = size(argc, argv, 35, 2100);
    void *a = random_doubles(m * n), *b = random_doubles(m), *x = random_doubles(n);
    void *residual = random_doubles(m);
    TIMED(kernel(steps, m, n, 1.0 / m / n, a, b, x, residual));
    print_hash("x", x, sizeof(double[n]));
    return 0;
}
