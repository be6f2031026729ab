/* The lower triangle of the matrix of a weighted least-squares problem, summed in a scalar. */
#include "harness.h"

KERNEL void kernel(int rows, int n, double x[rows][n], double weight[rows], double gram[n][n])
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++) {
            double sum = 0;
            for (int r = 0; r < rows; r++)
                sum += weight[r] * x[r][i] * x[r][j];
            gram[i][j] = sum;
        }
}

int main(int argc, char **argv)
{
    int rows = size(argc, argv, 51, 1800), n = size(argc, argv, 39, 1000);
    void *x = random_doubles(rows * n), *weight = random_doubles(rows);
    void *gram = random_doubles(n * n);
    TIMED(kernel(rows, n, x, weight, gram));
    print_hash("gram", gram, sizeof(double[n][n]));
    return 0;
}
