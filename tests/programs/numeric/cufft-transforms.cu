// Transforms of smooth and prime sizes, in each rank and layout.
// flags: -lcufft
#include <cstdio>
#include <cufft.h>
#include <initializer_list>

const int Size = 16384;
void *input, *output;

template <class T> void prepare() {
    cudaDeviceSynchronize();
    for (int i = 0; i < Size; i++) ((T *)input)[i] = (i * i % 1009 % 17 - 8) / 8.0, ((T *)output)[i] = 0;
}

// Prints a weighted sum of the first numbers of each row.
template <class T> void show(const char *name, cufftResult result, void *array, int rows, int used, int pitch = 0) {
    cudaDeviceSynchronize();
    double sum = 0;
    for (int i = 0; i < rows * used; i++) sum += ((T *)array)[i / used * pitch + i % used] * (i % 7 - 2.9);
    printf("%s %d %.*f\n", name, result, sizeof(T) == 4 ? 1 : 6, sum);
}

int main() {
    cudaMallocManaged(&input, Size * sizeof(double));
    cudaMallocManaged(&output, Size * sizeof(double));
    cufftHandle plan;
    for (int n : {1, 2, 64, 360, 127, 2 * 521}) {
        prepare<double>();
        cufftPlan1d(&plan, n, CUFFT_Z2Z, 3);
        show<double>("forward", cufftExecZ2Z(plan, (double2 *)input, (double2 *)output, CUFFT_FORWARD), output, 1, 6 * n);
        show<double>("inverse", cufftExecZ2Z(plan, (double2 *)input, (double2 *)input, CUFFT_INVERSE), input, 1, 6 * n);
        cufftDestroy(plan);
    }

    prepare<double>();
    cufftPlan3d(&plan, 4, 131, 6, CUFFT_D2Z);
    show<double>("3d D2Z", cufftExecD2Z(plan, (double *)input, (double2 *)output), output, 1, 4 * 131 * 8);
    cufftPlan3d(&plan, 4, 131, 6, CUFFT_Z2D);
    show<double>("3d Z2D", cufftExecZ2D(plan, (double2 *)output, (double *)input), input, 1, 4 * 131 * 6);

    prepare<float>();
    cufftPlan2d(&plan, 8, 9, CUFFT_R2C);
    show<float>("2d R2C in place", cufftExecR2C(plan, (float *)input, (float2 *)input), input, 1, 8 * 10);
    cufftPlan2d(&plan, 8, 9, CUFFT_C2R);
    show<float>("2d C2R in place", cufftExecC2R(plan, (float2 *)input, (float *)input), input, 8, 9, 10);

    prepare<float>();
    int lengths[] = {5, 16}, inputExtents[] = {6, 17}, outputExtents[] = {5, 20};
    size_t bytes;
    cufftCreate(&plan);
    cufftMakePlanMany(plan, 2, lengths, inputExtents, 2, 1, outputExtents, 1, 110, CUFFT_C2C, 2, &bytes);
    show<float>("many", cufftExecC2C(plan, (float2 *)input, (float2 *)output, CUFFT_FORWARD), output, 1, 440);

    cufftHandle other;
    printf("no size: %d\n", cufftPlan1d(&other, 0, CUFFT_C2C, 1));
    printf("no type: %d\n", cufftPlan1d(&other, 8, cufftType(1), 1));
    cufftDestroy(plan);
    printf("no plan: %d\n", cufftExecC2C(plan, (float2 *)input, (float2 *)output, CUFFT_FORWARD));
}
