/* The factors L and D of a symmetric matrix, column by column, over its lower triangle. */
#include "harness.h"

KERNEL void kernel(int n, double a[n][n], double d[n])
{
    for (int j = 0; j < n; j++) {
        d[j] = a[j][j];
        for (int k = 0; k < j; k++)
            d[j] -= a[j][k] * a[j][k] * d[k];
        for (int i = j + 1; i < n; i++) {
            for (int k = 0; k < j; k++)
                a[i][j] -= a[i][k] * a[j][k] * d[k];
            a[i][j] /= d[j];
        }
    }
}

int main(int argc, char **argv)
{
    int n = size(argc, argv, 69, 2000);
    void *a = dominant_matrix(n), *d = random_doubles(n);
    TIMED(kernel(n, a, d));
    print_hash("a", a, sizeof(double[n][n]));
    print_hash("d", d, sizeof(double[n]));
    return 0;
}
