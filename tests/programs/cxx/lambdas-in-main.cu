// Kernels named after lambdas and classes in a main that has parameters.
// flags: --extended-lambda
#include <cstdio>

template <class F> __global__ void apply(F f, const char *label, char **unused) { printf("%s %d\n", label, f(3)); }

__device__ char label[] = "value";

int main(int argc, char **) {
    const char *text;
    cudaGetSymbolAddress((void **)&text, label);
    apply<<<1, 1>>>([=] __device__(int x) { return x + argc; }, text, nullptr);
    apply<<<1, 1>>>([] __device__(int x) { return x * x; }, text, nullptr);
    apply<<<1, 1>>>([] __device__(int x) { return -x; }, text, nullptr);
    return cudaDeviceSynchronize();
}
