/* A wave in three dimensions by the leapfrog method: velocities and positions in turn. */
#include "harness.h"

KERNEL void kernel(int steps, int n, double dt, double u[n][n][n], double v[n][n][n])
{
    for (int t = 0; t < steps; t++) {
        for (int z = 1; z < n - 1; z++)
            for (int y = 1; y < n - 1; y++)
                for (int x = 1; x < n - 1; x++)
                    v[z][y][x] += dt * (u[z - 1][y][x] + u[z + 1][y][x] + u[z][y - 1][x] + u[z][y + 1][x]
                                        + u[z][y][x - 1] + u[z][y][x + 1] - 6 * u[z][y][x]);
        for (int z = 1; z < n - 1; z++)
            for (int y = 1; y < n - 1; y++)
                for (int x = 1; x < n - 1; x++)
                    u[z][y][x] += dt * v[z][y][x];
    }
}

int main(int argc, char **argv)
{
    int steps = size(argc, argv, 5, 80), n = size(argc, argv, 21, 210);
    void *u = random_doubles(n * n * n), *v = random_doubles(n * n * n);
    TIMED(kernel(steps, n, 0.1, u, v));
    print_hash("u", u, sizeof(double[n][n][n]));
    return 0;
}
