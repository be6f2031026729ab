/* Multiplies two matrices the way every textbook does. Try: bin/polyhedra try examples/matmul.c */
#include <stdio.h>

#define N 1400

static double a[N][N], b[N][N], c[N][N];

static void multiply(void)
{
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            double sum = 0;
            for (int k = 0; k < N; k++)
                sum += a[i][k] * b[k][j];
            c[i][j] = sum;
        }
}

int main(void)
{
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            a[i][j] = (i + 3 * j) % 17 / 7.0;
            b[i][j] = (5 * i + j) % 23 / 9.0;
        }

    multiply();

    double checksum = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            checksum += c[i][j] / (1 + i + 2 * j);
    printf("checksum %.17g\n", checksum);
    return 0;
}
