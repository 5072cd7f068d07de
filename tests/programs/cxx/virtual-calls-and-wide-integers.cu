// Virtual functions, function pointers and __int128, compared with the host's results.
#include <cstdio>

struct Shape {
    __host__ __device__ virtual int area(int scale) const = 0;
    __host__ __device__ virtual ~Shape() {}
};
struct Square : Shape {
    __host__ __device__ int area(int scale) const override { return scale * scale; }
};
struct Strip : Shape {
    int length;
    __host__ __device__ Strip(int length) : length(length) {}
    __host__ __device__ int area(int scale) const override { return scale * length; }
};

struct Pair {
    double half;
    char letter;
};
__host__ __device__ Pair up(int x) { return {x / 2.0, char('a' + x % 26)}; }
__host__ __device__ Pair down(int x) { return {-x / 2.0, char('z' - x % 26)}; }

__host__ __device__ unsigned long long mix(int t, unsigned long long seed) {
    Shape *shape = t % 3 ? (Shape *)new Square : new Strip(t + 2);
    Pair (*table[])(int) = {up, down};
    Pair pair = table[t & 1](t);
    unsigned __int128 wide = (unsigned __int128)seed * (seed + t) + ((unsigned __int128)t << (t + 40));
    unsigned long long result = shape->area(t) + (long long)(4 * pair.half) + pair.letter + (wide >> 64) + (wide >> t);
    delete shape;
    return result;
}

__global__ void kernel(unsigned long long *out, unsigned long long seed) { out[threadIdx.x] = mix(threadIdx.x, seed); }

int main() {
    const unsigned long long seed = 0x9e3779b97f4a7c15;
    unsigned long long *out;
    cudaMallocManaged(&out, 70 * sizeof *out);
    kernel<<<1, 70>>>(out, seed);
    int status = cudaDeviceSynchronize(), equal = 0;
    for (int t = 0; t < 70; t++) equal += out[t] == mix(t, seed);
    printf("status %d, %d of 70 equal\n", status, equal);
}
