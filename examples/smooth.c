/* Smooths a signal in place, again and again. Only skewed tiles respect its dependences. */
void smooth(int steps, int n, double a[n])
{
    for (int t = 0; t < steps; t++)
        for (int i = 1; i < n - 1; i++)
            a[i] = (a[i - 1] + a[i] + a[i + 1]) / 3;
}
