// The interface without handles, and cuBLASLt with a bias, an activation and rows in order.
// flags: -lcublas -lcublasLt
#include <cstdio>
#include <cublas.h>
#include <cublasLt.h>
#include <initializer_list>

const int M = 8, N = 4, K = 12, Size = 128;

void show(const char *name, int status, const float *values) {
    float host[M * N];
    cublasGetVector(M * N, sizeof(float), values, 1, host, 1);
    printf("%s %d:", name, status);
    for (float x : host) printf(" %g", x);
    printf("\n");
}

int main() {
    float host[4 * Size], *a;
    for (int i = 0; i < 4 * Size; i++) host[i] = i * i % 11 - 4;
    cublasInit();
    cublasAlloc(4 * Size, sizeof(float), (void **)&a);
    cublasSetVector(4 * Size, sizeof(float), host, 1, a, 1);
    float *b = a + Size, *c = b + Size, *d = c + Size;
    cublasSgemm('t', 'N', M, N, K, 2, a, K, b, K, 1, c, M);
    show("gemm", cublasGetError(), c);
    printf("%g %d\n", cublasSdot(Size, a, 1, b, 1), cublasIsamax(M * N, c, 1));

    cublasLtHandle_t handle;
    cublasLtCreate(&handle);
    for (cublasLtOrder_t order : {CUBLASLT_ORDER_COL, CUBLASLT_ORDER_ROW}) {
        cublasLtMatrixLayout_t layouts[3];
        const int shapes[3][2] = {{M, K}, {K, N}, {M, N}};
        for (int i = 0; i < 3; i++) {
            cublasLtMatrixLayoutCreate(&layouts[i], CUDA_R_32F, shapes[i][0], shapes[i][1], shapes[i][order]);
            cublasLtMatrixLayoutSetAttribute(layouts[i], CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
        }
        cublasLtMatmulDesc_t product;
        cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
        if (order == CUBLASLT_ORDER_COL) {
        cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_RELU_BIAS;
        cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
        cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &b, sizeof b);
        }
        float alpha = 2, beta = -1;
        show("lt", cublasLtMatmul(handle, product, &alpha, a, layouts[0], b, layouts[1], &beta, c, layouts[2], d, layouts[2], nullptr, nullptr, 0, 0), d);
    }
    cublasLtDestroy(handle);
    cublasFree(a);
    return cublasShutdown();
}
