/* A matrix in another basis: two products, the second with a transposed operand. */
#include "harness.h"

KERNEL void kernel(int n, int m, double p[m][n], double a[n][n], double half[m][n], double b[m][m])
{
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            half[i][j] = 0;
            for (int k = 0; k < n; k++)
                half[i][j] += p[i][k] * a[k][j];
        }
    for (int i = 0; i < m; i++)
        for (int j = 0; j < m; j++) {
            b[i][j] = 0;
            for (int k = 0; k < n; k++)
                b[i][j] += half[i][k] * p[j][k];
        }
}

int main(int argc, char **argv)
{
    int n = size(argc, argv, 43, 1100), m = size(argc, argv, 37, 900);
    void *p = random_doubles(m * n), *a = random_doubles(n * n);
    void *half = random_doubles(m * n), *b = random_doubles(m * m);
    TIMED(kernel(n, m, p, a, half, b));
    print_hash("b", b, sizeof(double[m][m]));
    return 0;
}
