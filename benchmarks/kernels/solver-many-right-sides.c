/* An upper triangular system, solved for one right-hand side after another. */
#include "harness.h"

KERNEL void kernel(int n, int sides, double u[n][n], double x[n][sides])
{
    for (int s = 0; s < sides; s++)
        for (int i = n - 1; i >= 0; i--) {
            for (int k = n - 1; k > i; k--)
                x[i][s] -= u[i][k] * x[k][s];
            x[i][s] /= u[i][i];
        }
}

int main(int argc, char **argv)
{
    int n = size(argc, argv, 45, 1500), sides = size(argc, argv, 37, 1000);
    void *u = dominant_matrix(n), *x = random_doubles(n * sides);
    TIMED(kernel(n, sides, u, x));
    print_hash("x", x, sizeof(double[n][sides]));
    return 0;
}
