// The samples' helper headers, used as the samples use them.
#include <helper_cuda.h>
#include <helper_functions.h>
#include <helper_math.h>

__host__ __device__ float4 shade(float3 v) {
    float3 turned = reflect(cross(v, make_float3(0, 0, 1)), normalize(make_float3(0, 2, 0)));
    turned += 1;
    int2 cell = clamp(make_int2(floorf(make_float2(-v) / 2)), -1, 5) * 3;
    return make_float4(lerp(turned, fmaxf(v, make_float3(3.5f)), 0.5f), length(v) + dot(cell, abs(cell)));
}

__global__ void kernel(float4 *out) { *out = shade(make_float3(3, 4, 0)); }

int main() {
    const char *argv[] = {"sample", "--size=48", "-Quiet", "-scale=0.25", "-file=in.pgm", "-sizeB=7"};
    char *file;
    getCmdLineArgumentString(6, argv, "file", &file);
    printf("%d %d %d %g %s\n", getCmdLineArgumentInt(6, argv, "size"), checkCmdLineFlag(6, argv, "quiet"),
           checkCmdLineFlag(6, argv, "qu"), getCmdLineArgumentFloat(6, argv, "scale="), file);
    findCudaDevice(6, argv);

    StopWatchInterface *timer = NULL;
    sdkCreateTimer(&timer);
    sdkStartTimer(&timer);
    float4 *results;
    checkCudaErrors(cudaMallocManaged(&results, 2 * sizeof(float4)));
    kernel<<<1, 1>>>(results);
    getLastCudaError("launch");
    checkCudaErrors(cudaDeviceSynchronize());
    sdkStopTimer(&timer);
    results[1] = shade(make_float3(3, 4, 0));
    printf("%g %g %g %g\n", results->x, results->y, results->z, results->w);
    printf("%d %d\n", sdkCompareL2fe(&results[0].x, &results[1].x, 4, 1e-6f), sdkGetTimerValue(&timer) > 0);
    sdkDeleteTimer(&timer);

    float grey[] = {0, 0.2f, 1, 0.4f, 0.6f, 0.8f}, *loaded = NULL;
    unsigned char colour[] = {1, 2, 3, 4, 10, 6, 7, 8}, *pixels;
    unsigned width, height;
    sdkSavePGM(file, grey, 3, 2);
    sdkLoadPGM(sdkFindFilePath(file, argv[0]), &loaded, &width, &height);
    printf("%ux%u %d %d\n", width, height, compareData(grey, loaded, 6, 0.004f, 0.0f), compareData(grey, loaded + 1, 5, 0.004f, 0.0f));
    sdkSavePPM4ub("out.ppm", colour, 2, 1);
    sdkLoadPPM4ub("out.ppm", &pixels, &width, &height);
    printf("%d %d %d\n", pixels[2], pixels[3], pixels[4]);

    checkCudaErrors(cudaSetDevice(9));
}
