// Device printf formats as glibc does.
#include <cstdio>

__host__ __device__ void show(double x, long long big, const char *text) {
    printf("[%f] [%.0f] [%.0f] [%#.0f] [%8.3f] [%-8.1f] [%+08.2f] [% f]\n", x, 0.5, 2.5, x, x, x, x, x);
    printf("[%e] [%.0e] [%E] [%.3e] [%g] [%g] [%g] [%#g] [%G] [%.3g]\n", x, 9.5, 0.0, 9.9996, x, 1e-5, 1e5, x, 1e20, 999.5);
    printf("[%a] [%.2a] [%A] [%a] [%f] [%5f] [%F] [%.1f]\n", x, 0.1, 255.0, 5e-324, -0.0, x / 0.0, -x / 0.0, 1e22);
    printf("[%d] [%5d] [%-5d] [%05d] [%+d] [%.3d] [%.0d] [%u] [%hd] [%hhd]\n", -7, 7, 7, -7, 7, 7, 0, -1, 70000, 300);
    printf("[%x] [%#X] [%#o] [%08.3x] [%lld] [%llu] [%llx]\n", 255, 255, 8, 10, big, big, big);
    printf("[%s] [%8s] [%-8s] [%.2s] [%.*s] [%*d] [%-*d] [%c] [%p] [%%]\n", text, text, text, text, 3, text, 4, 1, 4, 2, 'x', (void *)255);
}

__global__ void kernel() { show(1234.5678, -5000000000LL, "words"); }

int main() {
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
