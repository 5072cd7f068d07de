// Reading textures, and reading and writing surfaces. lib/device/textures.cu does in software what a GPU's units do.
#pragma once

// Each gives four channels, as the bits of floats or as integers.
extern "C" {
__device__ uint4 __curun_texture_fetch(size_t object, int index);
__device__ uint4 __curun_texture_1d(size_t object, float x, int layer);
__device__ uint4 __curun_texture_2d(size_t object, float x, float y, int layer);
__device__ uint4 __curun_texture_3d(size_t object, float x, float y, float z);
__device__ uint4 __curun_texture_1d_level(size_t object, float x, int layer, float level);
__device__ uint4 __curun_texture_2d_level(size_t object, float x, float y, int layer, float level);
__device__ uint4 __curun_texture_3d_level(size_t object, float x, float y, float z, float level);
__device__ uint4 __curun_texture_cube(size_t object, float x, float y, float z, int layer, float level);
__device__ uint4 __curun_texture_gather(size_t object, float x, float y, int channel);
// The mipmap level at which a step to the next pixel crosses about one texel.
__device__ float __curun_texture_level(size_t object, float3 alongX, float3 alongY);
// Null if the access is outside and has no effect.
__device__ void *__curun_surface_address(size_t object, int byte, int y, int z, int bytes,
                                         cudaSurfaceBoundaryMode mode);
}

namespace __curun {
template <class Channel> CURUN_DEVICE Channel channelAs(unsigned bits) {
    return __is_integral(Channel) ? (Channel)bits : (Channel) __builtin_bit_cast(float, bits);
}

template <class T> CURUN_DEVICE T texelAs(uint4 texel) {
    typedef typename ChannelOf<T>::type Channel;
    Channel channels[] = {channelAs<Channel>(texel.x), channelAs<Channel>(texel.y), channelAs<Channel>(texel.z),
                          channelAs<Channel>(texel.w)};
    T value;
    __builtin_memcpy((void *)&value, channels, sizeof value);
    return value;
}
} // namespace __curun

// Each read either returns its value or stores it through a pointer.
#define CURUN_READ(name, texel, ...)                                                                                   \
    template <class T> CURUN_DEVICE T name(cudaTextureObject_t t, __VA_ARGS__) {                                       \
        return __curun::texelAs<T>(__curun_texture_##texel);                                                           \
    }                                                                                                                  \
    template <class T> CURUN_DEVICE void name(T *value, cudaTextureObject_t t, __VA_ARGS__) {                          \
        *value = __curun::texelAs<T>(__curun_texture_##texel);                                                         \
    }

CURUN_READ(tex1Dfetch, fetch(t, index), int index)
CURUN_READ(tex1D, 1d(t, x, 0), float x)
CURUN_READ(tex2D, 2d(t, x, y, 0), float x, float y)
CURUN_READ(tex3D, 3d(t, x, y, z), float x, float y, float z)
CURUN_READ(tex1DLayered, 1d(t, x, layer), float x, int layer)
CURUN_READ(tex2DLayered, 2d(t, x, y, layer), float x, float y, int layer)
CURUN_READ(tex2Dgather, gather(t, x, y, channel), float x, float y, int channel = 0)
CURUN_READ(texCubemap, cube(t, x, y, z, 0, 0), float x, float y, float z)
CURUN_READ(texCubemapLayered, cube(t, x, y, z, layer, 0), float x, float y, float z, int layer)
CURUN_READ(tex1DLod, 1d_level(t, x, 0, level), float x, float level)
CURUN_READ(tex2DLod, 2d_level(t, x, y, 0, level), float x, float y, float level)
CURUN_READ(tex3DLod, 3d_level(t, x, y, z, level), float x, float y, float z, float level)
CURUN_READ(tex1DLayeredLod, 1d_level(t, x, layer, level), float x, int layer, float level)
CURUN_READ(tex2DLayeredLod, 2d_level(t, x, y, layer, level), float x, float y, int layer, float level)
CURUN_READ(texCubemapLod, cube(t, x, y, z, 0, level), float x, float y, float z, float level)
CURUN_READ(texCubemapLayeredLod, cube(t, x, y, z, layer, level), float x, float y, float z, int layer, float level)
CURUN_READ(tex1DGrad, 1d_level(t, x, 0, __curun_texture_level(t, {dx}, {dy})), float x, float dx, float dy)
CURUN_READ(tex2DGrad, 2d_level(t, x, y, 0, __curun_texture_level(t, {dx.x, dx.y}, {dy.x, dy.y})), float x, float y,
           float2 dx, float2 dy)
CURUN_READ(tex3DGrad, 3d_level(t, x, y, z, __curun_texture_level(t, {dx.x, dx.y, dx.z}, {dy.x, dy.y, dy.z})), float x,
           float y, float z, float4 dx, float4 dy)
#undef CURUN_READ

// In a surface, x counts bytes.
#define CURUN_BOUNDARY cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap
#define CURUN_SURFACE(kind, y, z, ...)                                                                                 \
    template <class T> CURUN_DEVICE T surf##kind##read(cudaSurfaceObject_t s, __VA_ARGS__, CURUN_BOUNDARY) {           \
        T *element = (T *)__curun_surface_address(s, x, y, z, sizeof(T), mode);                                        \
        return element ? *element : T();                                                                               \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    CURUN_DEVICE void surf##kind##read(T *value, cudaSurfaceObject_t s, __VA_ARGS__, CURUN_BOUNDARY) {                 \
        T *element = (T *)__curun_surface_address(s, x, y, z, sizeof(T), mode);                                        \
        *value = element ? *element : T();                                                                             \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    CURUN_DEVICE void surf##kind##write(T value, cudaSurfaceObject_t s, __VA_ARGS__, CURUN_BOUNDARY) {                 \
        if (T *element = (T *)__curun_surface_address(s, x, y, z, sizeof(T), mode)) *element = value;                  \
    }

CURUN_SURFACE(1D, 0, 0, int x)
CURUN_SURFACE(2D, y, 0, int x, int y)
CURUN_SURFACE(3D, y, z, int x, int y, int z)
CURUN_SURFACE(1DLayered, 0, layer, int x, int layer)
CURUN_SURFACE(2DLayered, y, layer, int x, int y, int layer)
CURUN_SURFACE(Cubemap, y, face, int x, int y, int face)
CURUN_SURFACE(CubemapLayered, y, layerAndFace, int x, int y, int layerAndFace)
#undef CURUN_SURFACE
#undef CURUN_BOUNDARY
