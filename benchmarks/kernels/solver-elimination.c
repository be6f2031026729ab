/* Gaussian elimination and back substitution. */
#include "harness.h"

KERNEL void kernel(int n, double a[n][n], double b[n])
{
    for (int k = 0; k < n; k++)
        for (int i = k + 1; i < n; i++) {
            double factor = a[i][k] / a[k][k];
            for (int j = k + 1; j < n; j++)
                a[i][j] -= factor * a[k][j];
            b[i] -= factor * b[k];
        }
    for (int i = n - 1; i >= 0; i--) {
        for (int j = i + 1; j < n; j++)
            b[i] -= a[i][j] * b[j];
        b[i] /= a[i][i];
    }
}

int main(int argc, char **argv)
{
    int n = size(argc, argv, 71, 2500);
    void *a = dominant_matrix(n), *b = random_doubles(n);
    TIMED(kernel(n, a, b));
    print_hash("a", a, sizeof(double[n][n]));
    print_hash("b", b, sizeof(double[n]));
    return 0;
}
