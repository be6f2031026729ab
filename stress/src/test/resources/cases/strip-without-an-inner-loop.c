// {"family":"DESCRIPTORS","setup":{"route":"LLVM_OPT","options":["opt","--force","--budget=200000"],"compiler":["clang-22","-march=x86-64","-O0"],"environments":[{"OMP_NUM_THREADS":"3"}]},"inputs":[0]}
static void kernel(PARAMETERS) {
{ long *rowi0 = a[1].impl->data; for (long i0 = 0; i0 < m; i0++) {
rowi0[0] += 1;
if (*p > 2) {
x[i0] = 0;
}
for (long i1 = global_array->impl->lo[0]; i1 < i0; i1++) {
if (i1 == 2) {
x[i0] = (x[i1] + i1) & 3;
x[i0] = x[i0] ^ 1;
}
}
rowi0 += a[1].impl->blk[0]; } }
}
