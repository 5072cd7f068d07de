// Each family of cuBLAS routines in each layout, on small integers so that results are exact.
// flags: -lcublas
#include <cstdio>
#include <cublas_v2.h>

const int Size = 8192, M = 37, N = 11, K = 6, Ld = 41;
const cublasOperation_t Operations[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
const cublasFillMode_t Fills[] = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER};
const cublasSideMode_t Sides[] = {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT};
cublasHandle_t h;
void *buffers[3];

// Fills three arrays, makes a call, and prints a weighted sum of the last. A complex number is two Parts.
template <class T, class Part = T, class Call> void test(const char *name, Call call) {
    static Part host[Size];
    for (int b = 0; b < 3; b++) {
        for (int i = 0; i < Size; i++) host[i] = float((i * i + 3 * b * i + b) % 13 % 5 - 2);
        cudaMemcpy(buffers[b], host, sizeof host, cudaMemcpyHostToDevice);
    }
    int status = call((T *)buffers[0], (T *)buffers[1], (T *)buffers[2]);
    cudaMemcpy(host, buffers[2], sizeof host, cudaMemcpyDeviceToHost);
    double sum = 0;
    for (int i = 0; i < Size; i++) sum += double(host[i]) * (i % 101 + 1);
    printf("%s %d %.0f\n", name, status, sum);
}

#define REAL(name, ...) test<float>(#name, [&](float *a, float *b, float *c) { return cublas##name(h, __VA_ARGS__); })
#define COMPLEX(name, ...) test<cuDoubleComplex, double>(#name, [&](auto *a, auto *b, auto *c) { return cublas##name(h, __VA_ARGS__); })

const float two = 2, three = 3, zero = 0, rotation[] = {1, 2, 3, 4, 5};
const double four = 4;
const cuDoubleComplex alpha = {2, -1}, beta = {1, 3};

void level1() {
    REAL(Saxpy, 700, &two, a, -2, c, 3);
    REAL(Sscal, 700, &two, c, 2);
    REAL(Scopy, 700, a, 1, c, -1);
    REAL(Sswap, 700, a, 2, c, 1);
    REAL(Srot, 700, a, 1, c, 1, &two, &three);
    REAL(Srotm, 700, a, 1, c, 1, rotation);
    COMPLEX(Zrot, 700, a, 1, c, 1, &four, &alpha);
    COMPLEX(Zdscal, 700, &four, c, 1);
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
    REAL(Saxpy, 700, b, a, 1, c, 1);
    REAL(Sdot, Size, a, 1, b, -1, c);
    REAL(Sasum, Size / 2, a, 2, c);
    COMPLEX(Zdotu, 999, a, 1, b, 2, c);
    COMPLEX(Zdotc, 999, a, 1, b, 2, c);
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);

    double values[] = {3e200, -1e-200, -4e200, 4e200}, norm, *x = (double *)buffers[0];
    int largest, smallest, none;
    cublasSetVector(4, sizeof(double), values, 1, x, 2);
    cublasDnrm2(h, 3, x, 2, &norm);
    cublasIdamax(h, 4, x, 2, &largest);
    cublasIdamin(h, 4, x, 2, &smallest);
    cublasIdamax(h, 0, x, 2, &none);
    printf("%g %d %d %d\n", norm, largest, smallest, none);
    float a = 3, b = -4, c, s;
    cublasSrotg(h, &a, &b, &c, &s);
    printf("%.4f %.4f %.4f %.4f\n", a, b, c, s);
}

void level2() {
    REAL(Sger, M, N, &two, a, 1, b, -2, c, Ld);
    COMPLEX(Zgeru, M, N, &alpha, a, 1, b, 2, c, Ld);
    COMPLEX(Zgerc, M, N, &alpha, a, 1, b, 2, c, Ld);
    for (auto op : Operations) {
        COMPLEX(Zgemv, op, M, N, &alpha, a, Ld, b, -1, &beta, c, 2);
        COMPLEX(Zgbmv, op, M, N, 3, 2, &alpha, a, Ld, b, 1, &beta, c, -1);
    }
    for (auto fill : Fills) {
        COMPLEX(Zsymv, fill, M, &alpha, a, Ld, b, 1, &beta, c, 1);
        COMPLEX(Zhemv, fill, M, &alpha, a, Ld, b, 1, &beta, c, 1);
        COMPLEX(Zhbmv, fill, M, 3, &alpha, a, Ld, b, 1, &beta, c, 1);
        COMPLEX(Zhpmv, fill, M, &alpha, a, b, 1, &beta, c, 1);
        COMPLEX(Zher, fill, M, &four, a, 2, c, Ld);
        COMPLEX(Zhpr2, fill, M, &alpha, a, 1, b, 2, c);
        REAL(Ssyr2, fill, M, &two, a, 1, b, 2, c, Ld);
        REAL(Sspr, fill, M, &two, a, 1, c);
        for (auto op : Operations) {
            COMPLEX(Ztrmv, fill, op, CUBLAS_DIAG_NON_UNIT, M, a, Ld, c, -2);
            COMPLEX(Ztbsv, fill, op, CUBLAS_DIAG_UNIT, N, 2, a, Ld, c, 1);
            REAL(Stpsv, fill, op, CUBLAS_DIAG_UNIT, N, a, c, 2);
        }
    }
}

void level3() {
    for (auto left : Operations)
        for (auto right : Operations) {
            REAL(Sgemm, left, right, M, N, K, &two, a, Ld, b, Ld, &three, c, Ld);
            COMPLEX(Zgemm, left, right, M, N, K, &alpha, a, Ld, b, Ld, &beta, c, Ld);
            COMPLEX(Zgeam, left, right, M, N, &alpha, a, Ld, &beta, b, Ld, c, Ld);
        }
    REAL(Sgemm, CUBLAS_OP_N, CUBLAS_OP_N, M, 130, M, &two, a, Ld, b, Ld, &zero, c, Ld);
    REAL(Sgemm, CUBLAS_OP_N, CUBLAS_OP_N, M, N, 0, &two, a, Ld, b, Ld, &three, c, Ld);
    for (auto fill : Fills) {
        REAL(Ssyrk, fill, CUBLAS_OP_T, M, K, &two, a, Ld, &three, c, Ld);
        COMPLEX(Zherk, fill, CUBLAS_OP_C, M, K, &four, a, Ld, &four, c, Ld);
        COMPLEX(Zher2k, fill, CUBLAS_OP_N, M, K, &alpha, a, Ld, b, Ld, &four, c, Ld);
        for (auto side : Sides) {
            REAL(Sdgmm, side, M, N, a, Ld, b, 2, c, Ld);
            COMPLEX(Zhemm, side, fill, M, N, &alpha, a, Ld, b, Ld, &beta, c, Ld);
            for (auto op : Operations) {
                COMPLEX(Ztrmm, side, fill, op, CUBLAS_DIAG_NON_UNIT, M, N, &alpha, a, Ld, c, Ld, c, Ld);
                COMPLEX(Ztrsm, side, fill, op, CUBLAS_DIAG_UNIT, N, K, &alpha, a, Ld, c, Ld);
            }
        }
    }
}

void batchesAndNarrowTypes() {
    const auto n = CUBLAS_OP_N, t = CUBLAS_OP_T;
    float **list;
    cudaMallocManaged(&list, 6 * sizeof(float *));
    for (int i = 0; i < 6; i++) list[i] = (float *)buffers[i / 2] + (1 - i % 2) * 2048;
    REAL(SgemmBatched, t, n, M, N, K, &two, list, Ld, list + 2, Ld, &three, list + 4, Ld, 2);
    REAL(SgemmStridedBatched, t, t, M, N, K, &two, a, Ld, 7, b, Ld, 0, &three, c, Ld, 500, 3);
    test<half>("Hgemm", [&](half *a, half *b, half *c) {
        half factor = 2.0f;
        return cublasHgemmStridedBatched(h, t, n, M, N, K, &factor, a, Ld, 8, b, Ld, 16, &factor, c, Ld, 512, 2);
    });
    test<nv_bfloat16>("GemmEx", [&](void *a, void *b, void *c) {
        return cublasGemmEx(h, n, t, M, N, K, &two, a, CUDA_R_16BF, Ld, b, CUDA_R_16BF, Ld, &zero, c, CUDA_R_16BF, Ld, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    });
    test<int>("GemmEx", [&](void *a, void *b, void *c) {
        const int one = 1;
        return cublasGemmEx(h, t, n, 16, 8, 32, &one, a, CUDA_R_8I, 32, b, CUDA_R_8I, 32, &one, c, CUDA_R_32I, 16, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT);
    });
    REAL(GemmEx, n, n, M, N, K, &two, a, CUDA_R_32F, Ld, b, CUDA_R_32F, Ld, &two, c, CUDA_R_32F, Ld, CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
    REAL(GemmEx, n, n, M, N, K, &two, a, CUDA_R_16F, Ld, b, CUDA_R_32F, Ld, &two, c, CUDA_R_32F, Ld, CUDA_R_32F, CUBLAS_GEMM_DEFAULT);

    float matrix[] = {1, 4, 2, 2, 1, 8, 3, 5, 1};
    int *pivots, info;
    cudaMallocManaged(&pivots, 4 * sizeof(int));
    cublasSetMatrix(3, 3, sizeof(float), matrix, 3, list[0], 4);
    cublasSgetrfBatched(h, 3, list, 4, pivots, pivots + 3, 1);
    cublasSgetriBatched(h, 3, list, 4, pivots, list + 2, 3, pivots + 3, 1);
    cublasSgetrsBatched(h, t, 3, 3, list, 4, pivots, list + 2, 3, &info, 1);
    cublasGetMatrix(3, 3, sizeof(float), list[2], 3, matrix, 3);
    for (float x : matrix) printf("%.4f ", x);
    printf("pivots %d %d %d info %d %d\n", pivots[0], pivots[1], pivots[2], pivots[3], info);
}

void mistakes() {
    REAL(Sgemm, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, &two, a, K, b, Ld, &three, c, Ld);
    REAL(Sgemm, CUBLAS_OP_N, CUBLAS_OP_T, M, N, K, &two, a, Ld, b, K, &three, c, K);
    REAL(Sgemm, CUBLAS_OP_N, CUBLAS_OP_N, -1, N, K, &two, a, Ld, b, Ld, &three, c, Ld);
    REAL(SgemmStridedBatched, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, &two, a, Ld, 0, b, Ld, 0, &three, c, K, 0, 1);
    REAL(GemmEx, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, &two, a, CUDA_R_32F, K, b, CUDA_R_32F, Ld, &two, c, CUDA_R_32F, Ld, CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
    REAL(Sgemv, CUBLAS_OP_T, M, N, &two, a, N, b, 1, &three, c, 1);
    REAL(Sger, M, N, &two, a, 1, b, 1, c, N);
    REAL(Sgeam, CUBLAS_OP_T, CUBLAS_OP_N, M, N, &two, a, Ld, &zero, b, N, c, Ld);
    REAL(Sgeam, CUBLAS_OP_T, CUBLAS_OP_N, M, M, &two, c, Ld, &zero, b, Ld, c, Ld);
    COMPLEX(Zherk, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, M, K, &four, a, K, &four, c, Ld);
    REAL(Saxpy, -1, &two, a, 1, c, 1);
    printf("%d %d\n", cublasSscal(nullptr, 1, &two, nullptr, 1), cublasSetVector(1, 4, &two, 0, buffers[0], 1));
    for (int status : {0, 1, 2, 3, 7, 8, 11, 13, 14, 15, 16})
        printf("%s: %s\n", cublasGetStatusName(cublasStatus_t(status)), cublasGetStatusString(cublasStatus_t(status)));
}

int main() {
    cublasCreate(&h);
    for (void *&buffer : buffers) cudaMalloc(&buffer, Size * sizeof(double));
    level1();
    level2();
    level3();
    batchesAndNarrowTypes();
    mistakes();
    return cublasDestroy(h);
}
