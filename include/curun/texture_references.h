// The texture references that CUDA 12 removed. Only files that use them get this: see src/toolchain/extensions.ts.
#pragma once

#include <curun/texture_layout.h>

#define cudaTextureType1D 0x01
#define cudaTextureType2D 0x02
#define cudaTextureType3D 0x03
#define cudaTextureTypeCubemap 0x0C
#define cudaTextureType1DLayered 0xF1
#define cudaTextureType2DLayered 0xF2

struct textureReference : __curun::Texture {
    cudaChannelFormatDesc channelDesc;

    __host__ __device__ constexpr textureReference(cudaTextureReadMode mode, cudaChannelFormatDesc format)
        : Texture{{cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp}, cudaFilterModePoint, mode},
          channelDesc(format) {}
};

// With no resource, it unbinds.
extern "C" cudaError_t __curunBindTexture(const textureReference *reference, const cudaResourceDesc *resource);

namespace __curun {
template <class T, int Type = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct TextureReference : textureReference {
    __host__ __device__ constexpr TextureReference() : textureReference(Mode, cudaCreateChannelDesc<T>()) {}
};

template <unsigned Channels> struct Floats {
    typedef float type;
};
template <> struct Floats<2> {
    typedef float2 type;
};
template <> struct Floats<4> {
    typedef float4 type;
};

template <class T, cudaTextureReadMode Mode> struct TexelOf {
    typedef T type;
};
template <class T>
struct TexelOf<T, cudaReadModeNormalizedFloat> : Floats<sizeof(T) / sizeof(typename ChannelOf<T>::type)> {};

CURUN_WRAPPER bindMemory(size_t *offset, const textureReference *reference, const cudaResourceDesc &resource) {
    if (offset) *offset = 0;
    return __curunBindTexture(reference, &resource);
}
} // namespace __curun

// A reference is a variable that both sides see: the host sets its modes, and kernels read them.
#define texture __managed__ __curun::TextureReference

#define CURUN_BINDING CURUN_REMOVED("texture references are gone, so use cudaCreateTextureObject") CURUN_WRAPPER
#define CURUN_ANY_REFERENCE template <class T, int Type, cudaTextureReadMode Mode>
#define CURUN_REFERENCE const __curun::TextureReference<T, Type, Mode> &reference

CURUN_BINDING cudaBindTexture(size_t *offset, const textureReference *reference, const void *pointer,
                              const cudaChannelFormatDesc *format, size_t bytes = UINT_MAX) {
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {(void *)pointer, *format, bytes};
    return __curun::bindMemory(offset, reference, resource);
}

CURUN_BINDING cudaBindTexture2D(size_t *offset, const textureReference *reference, const void *pointer,
                                const cudaChannelFormatDesc *format, size_t width, size_t height, size_t pitch) {
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {(void *)pointer, *format, width, height, pitch};
    return __curun::bindMemory(offset, reference, resource);
}

CURUN_BINDING cudaBindTextureToArray(const textureReference *reference, cudaArray_const_t array,
                                     const cudaChannelFormatDesc * = nullptr) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    resource.res.array.array = (cudaArray_t)array;
    return __curunBindTexture(reference, &resource);
}

CURUN_ANY_REFERENCE CURUN_BINDING cudaBindTexture(size_t *offset, CURUN_REFERENCE, const void *pointer,
                                                  const cudaChannelFormatDesc &format, size_t bytes = UINT_MAX) {
    return cudaBindTexture(offset, &reference, pointer, &format, bytes);
}

CURUN_ANY_REFERENCE CURUN_BINDING cudaBindTexture(size_t *offset, CURUN_REFERENCE, const void *pointer,
                                                  size_t bytes = UINT_MAX) {
    return cudaBindTexture(offset, reference, pointer, cudaCreateChannelDesc<T>(), bytes);
}

CURUN_ANY_REFERENCE CURUN_BINDING cudaBindTexture2D(size_t *offset, CURUN_REFERENCE, const void *pointer,
                                                    const cudaChannelFormatDesc &format, size_t width, size_t height,
                                                    size_t pitch) {
    return cudaBindTexture2D(offset, &reference, pointer, &format, width, height, pitch);
}

CURUN_ANY_REFERENCE CURUN_BINDING cudaBindTexture2D(size_t *offset, CURUN_REFERENCE, const void *pointer, size_t width,
                                                    size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, reference, pointer, cudaCreateChannelDesc<T>(), width, height, pitch);
}

CURUN_BINDING cudaBindTextureToArray(const textureReference &reference, cudaArray_const_t array,
                                     const cudaChannelFormatDesc & = {}) {
    return cudaBindTextureToArray(&reference, array);
}

CURUN_WRAPPER cudaUnbindTexture(const textureReference *reference) { return __curunBindTexture(reference, nullptr); }
CURUN_WRAPPER cudaUnbindTexture(const textureReference &reference) { return cudaUnbindTexture(&reference); }

#define CURUN_READ(name)                                                                                               \
    template <class T, int Type, cudaTextureReadMode Mode, class... Coordinates>                                       \
    CURUN_DEVICE typename __curun::TexelOf<T, Mode>::type name(CURUN_REFERENCE, Coordinates... coordinates) {          \
        return name<typename __curun::TexelOf<T, Mode>::type>((size_t)&reference, coordinates...);                     \
    }

CURUN_READ(tex1Dfetch)
CURUN_READ(tex1D)
CURUN_READ(tex2D)
CURUN_READ(tex3D)
CURUN_READ(tex1DLayered)
CURUN_READ(tex2DLayered)
CURUN_READ(texCubemap)

#undef CURUN_READ
#undef CURUN_REFERENCE
#undef CURUN_ANY_REFERENCE
#undef CURUN_BINDING
