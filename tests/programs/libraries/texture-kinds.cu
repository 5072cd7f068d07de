// Volumes, layers, pitched memory, narrow channels, gather, mipmaps, surfaces and texture references.
#include <cstdio>

texture<float, 2> image;
texture<int> list;

template <class T> cudaArray_t arrayOf(const T *data, cudaExtent extent, unsigned flags = 0) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaMemcpy3DParms copy = {};
    cudaMalloc3DArray(&copy.dstArray, &format, extent, flags);
    copy.srcPtr = make_cudaPitchedPtr((void *)data, extent.width * sizeof(T), extent.width, extent.height);
    copy.extent = make_cudaExtent(extent.width, extent.height, extent.depth ? extent.depth : 1);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    return copy.dstArray;
}

cudaResourceDesc resourceOf(cudaArray_t array) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    resource.res.array.array = array;
    return resource;
}

cudaTextureObject_t objectOf(cudaResourceDesc resource, cudaTextureDesc sampling) {
    cudaTextureObject_t object = 0;
    if (cudaError_t error = cudaCreateTextureObject(&object, &resource, &sampling, nullptr)) printf("%s\n", cudaGetErrorName(error));
    return object;
}

struct Objects { cudaTextureObject_t volume, layers, mirrored, colours, pitched, mipmap, cube; };

__global__ void paint(cudaSurfaceObject_t surface, float value) {
    surf2Dwrite(value, surface, threadIdx.x * sizeof(float), threadIdx.y, cudaBoundaryModeZero);
}

__global__ void read(Objects o, cudaSurfaceObject_t surface) {
    printf("volume %g %g\n", tex3D<float>(o.volume, 1, 1, 1), tex3D<float>(o.volume, 0.5f, 0.5f, 0.75f));
    printf("layers %g %g\n", tex2DLayered<float>(o.layers, 1, 0.5f, 1), tex2DLayered<float>(o.layers, 0.5f, 0.5f, 7));
    printf("mirrored %g %g\n", tex2D<float>(o.mirrored, 1.25f, 0.25f), tex2D<float>(o.mirrored, -0.25f, 1.25f));
    float4 four = tex2Dgather<float4>(o.mirrored, 0.5f, 0.5f);
    printf("gather %g %g %g %g\n", four.x, four.y, four.z, four.w);
    tex2D(&four, o.colours, 0.5f, 0.5f);
    printf("colours %g %g %g %g\n", four.x, four.y, four.z, four.w);
    printf("pitched %d\n", tex2D<short>(o.pitched, 2, 1));
    printf("mipmap %g %g\n", tex2DLod<float>(o.mipmap, 0.5f, 0.5f, 1.25f), tex2DGrad<float>(o.mipmap, 0.5f, 0.5f, {0.5f, 0}, {0, 0.5f}));
    printf("cube %g %g\n", texCubemap<float>(o.cube, -2, 1, 1), texCubemap<float>(o.cube, 0, 1, 3));
    printf("surface %g %g\n", surf2Dread<float>(surface, 40, 0, cudaBoundaryModeClamp), surf2Dread<float>(surface, 40, 0, cudaBoundaryModeZero));
    printf("references %g %d %d\n", tex2D(image, 1, 1.5f), tex1Dfetch(list, 2), tex1Dfetch(list, 3));
}

int main() {
    const float eight[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const uchar4 colour = {255, 51, 0, 102};
    cudaTextureDesc point = {}, linear = {}, mirror = {}, unit = {};
    linear.filterMode = cudaFilterModeLinear;
    mirror.addressMode[0] = mirror.addressMode[1] = cudaAddressModeMirror;
    mirror.normalizedCoords = 1;
    unit.readMode = cudaReadModeNormalizedFloat;

    Objects o;
    cudaArray_t square = arrayOf(eight, {2, 2, 0}), colours = arrayOf(&colour, {1, 1, 0});
    o.volume = objectOf(resourceOf(arrayOf(eight, {2, 2, 2})), linear);
    o.layers = objectOf(resourceOf(arrayOf(eight, {2, 2, 2}, cudaArrayLayered)), linear);
    o.cube = objectOf(resourceOf(arrayOf(eight, {1, 1, 6}, cudaArrayCubemap)), point);
    o.mirrored = objectOf(resourceOf(square), mirror);
    o.colours = objectOf(resourceOf(colours), unit);
    objectOf(resourceOf(colours), linear);

    const short shorts[] = {1, 2, 3, 4, 5, -6};
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    auto &rows = resource.res.pitch2D;
    rows = {nullptr, cudaCreateChannelDesc<short>(), 3, 2};
    cudaMallocPitch(&rows.devPtr, &rows.pitchInBytes, 6, 2);
    cudaMemcpy2D(rows.devPtr, rows.pitchInBytes, shorts, 6, 6, 2, cudaMemcpyHostToDevice);
    o.pitched = objectOf(resource, point);

    cudaChannelFormatDesc format = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
    cudaSurfaceObject_t surface;
    resource.resType = cudaResourceTypeMipmappedArray;
    cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, {4, 4, 0}, 3, cudaArraySurfaceLoadStore);
    for (int index = 0; index < 3; index++) {
        cudaResourceDesc level = resourceOf(nullptr);
        cudaGetMipmappedArrayLevel(&level.res.array.array, resource.res.mipmap.mipmap, index);
        cudaCreateSurfaceObject(&surface, &level);
        paint<<<1, dim3(4, 4)>>>(surface, 100 * index);
    }
    mirror.mipmapFilterMode = cudaFilterModeLinear;
    mirror.maxMipmapLevelClamp = 2;
    o.mipmap = objectOf(resource, mirror);

    int numbers[] = {10, 20, 30}, *copy;
    cudaMalloc(&copy, sizeof numbers);
    cudaMemcpy(copy, numbers, sizeof numbers, cudaMemcpyHostToDevice);
    cudaBindTexture(nullptr, list, copy);
    cudaBindTextureToArray(image, square, image.channelDesc);
    image.filterMode = cudaFilterModeLinear;
    read<<<1, 1>>>(o, surface);
    cudaDeviceSynchronize();
    cudaUnbindTexture(list);
    return cudaFreeMipmappedArray(resource.res.mipmap.mipmap);
}
