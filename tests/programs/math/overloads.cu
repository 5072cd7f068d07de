// Which overload a call finds: on the device, on the host, and in functions that are on both.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuComplex.h>
#include <math_constants.h>
#include <type_traits>

using namespace std;

#define CHECK_TYPE(T, call) static_assert(is_same<decltype(call), T>::value, #call)

// A program's own version takes the place of the library's, although nvcc would refuse this one.
__host__ __device__ long long llmax(long long, long long) { return -1; }

enum { Tile = 16 };

template <class T> __host__ __device__ void show(const char *side, T x, int n) {
    printf("%s: %.4f %.4f %.4f %.4f %.4f\n", side, sqrt(x), std::exp(x), std::pow(x, n), log2(n), fmax(x, n));
    printf("%s: %d %d %d %d %.2f\n", side, std::isnan(x), isfinite(n), signbit(-x), abs(-n), std::abs(-x));
    printf("%s: %d %u %d %.2f %d %lld\n", side, min(n, 2), max(n, 7u), (int)min((size_t)n, (uint64_t)9), max(x, 0.5),
           min(Tile, n), llmax(1, 2));
    printf("%s: %.4f %.4f %.4f %.4f %.4f\n", side, rsqrt(x), sinpif(x), normcdf(x), erfinv(x / 4), exp10f(x));
    cuComplex z = make_cuComplex(3, 4), quotient = cuCdivf(cuCmulf(z, make_cuComplex(2, 1)), z);
    printf("%s: %.1f %.1f %.1f %.4f\n", side, cuCabsf(z), cuCrealf(quotient), cuCimagf(quotient), CUDART_PI_F);
}

__global__ void onDevice(float x, int n) {
    CHECK_TYPE(float, std::sin(x));
    CHECK_TYPE(double, sin(n));
    CHECK_TYPE(double, pow(x, n));
    CHECK_TYPE(float, rsqrt(x));
    CHECK_TYPE(float, ldexp(x, n));
    CHECK_TYPE(unsigned, ::min(threadIdx.x, n));
    CHECK_TYPE(float, ::max(x, x));
    CHECK_TYPE(int, ::max('a', 'b'));
    show("device", x, n);
    show("device", double(x), n);
    printf("powers: %g %g %g %g %g\n", powf(x, 2), pow(x, 3), powf(x, 4), pow(x, 0.5), powf(x, -1));
}

int main() {
    onDevice<<<1, 1>>>(2.25f, 3);
    cudaDeviceSynchronize();
    show("host", 2.25f, 3);
    show("host", 2.25, 3);
}
