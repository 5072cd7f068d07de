// Each generator through both APIs: far skips, every distribution, and calls that carry on from each other.
// flags: -lcurand
#include <cstdio>
#include <curand_kernel.h>
#include <initializer_list>

template <class State> __global__ void draw(double *out) {
    State state;
    int t = threadIdx.x;
    curand_init(t * 0x123456789ULL, t * 0x1cba987654321ULL, t * t * 0x123456789abcdeULL, &state);
    skipahead(1001, &state);
    skipahead_sequence(77, &state);
    out += 16 * t;
    *out++ = curand(&state);
    *out++ = curand_uniform(&state);
    *out++ = curand_uniform_double(&state);
#pragma nounroll
    for (int i = 0; i < 2; i++) {
        *out++ = curand_normal(&state);
        *out++ = curand_log_normal_double(&state, 0.5, 0.25);
#pragma nounroll
        for (double lambda = 5; lambda < 1e4; lambda *= 40) *out++ = curand_poisson(&state, lambda);
    }
    *out++ = curand_log_normal2(&state, 1, 0.5f).y;
    *out++ = curand_normal2_double(&state).y;
    *out = curand(&state);
}

template <class State> void onDevice(double *out) {
    draw<State><<<1, 4>>>(out);
    cudaDeviceSynchronize();
    for (int i = 0; i < 64; i++) printf(out[i] == (long long)out[i] ? "%.0f%c" : "%.3f%c", out[i], i % 16 == 15 ? '\n' : ' ');
}

template <class T> void show(curandStatus_t status, const T *values, int count) {
    cudaDeviceSynchronize();
    printf(" %d:%.3f,%.3f", status, double(values[0]), double(values[count - 1]));
}

void throughGenerator(curandRngType_t type, bool isOnHost, curandOrdering_t ordering, unsigned long long offset, int count, void *out) {
    curandGenerator_t generator;
    (isOnHost ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type);
    curandSetPseudoRandomGeneratorSeed(generator, 99);
    curandSetGeneratorOrdering(generator, ordering);
    curandSetGeneratorOffset(generator, offset);
    printf("%d", type);
    show(curandGenerate(generator, (unsigned *)out, count + 1), (unsigned *)out, count + 1);
    show(curandGenerateNormal(generator, (float *)out, count, 1, 2), (float *)out, count);
    show(curandGenerateUniform(generator, (float *)out, count + 3), (float *)out, count + 3);
    show(curandGenerateUniformDouble(generator, (double *)out, count), (double *)out, count);
    show(curandGenerateLogNormalDouble(generator, (double *)out, count, 0, 1), (double *)out, count);
    show(curandGenerate(generator, (unsigned *)out, count), (unsigned *)out, count);
    printf(" %d\n", curandGenerateNormal(generator, (float *)out, 3, 0, 1));
    curandDestroyGenerator(generator);
}

int main() {
    double *out;
    cudaMallocManaged(&out, 400000 * sizeof(double));
    onDevice<curandState>(out);
    onDevice<curandStatePhilox4_32_10_t>(out);
    onDevice<curandStateMRG32k3a>(out);
    for (auto type : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_MRG32K3A}) {
        throughGenerator(type, false, CURAND_ORDERING_PSEUDO_DEFAULT, 0, 1002, out);
        throughGenerator(type, false, CURAND_ORDERING_PSEUDO_DEFAULT, 12345678901, 300002, out);
        throughGenerator(type, true, CURAND_ORDERING_PSEUDO_LEGACY, 3, 40002, out);
    }
}
