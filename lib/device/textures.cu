// Texture sampling. Every read works on four channels, and the compiler drops those that its caller ignores.
#include <cuda_fp16.h>
#include <curun/texture_layout.h>

using __curun::Level;
using __curun::Texture;

#define STEP static __device__ __forceinline__

// The hardware keeps positions between texels, and between levels, to 8 bits.
constexpr int WeightBits = 8, WholeWeight = 1 << WeightBits;

STEP int clamped(int value, int low, int high) { return min(max(value, low), high); }
STEP int toFixed(float value) { return (int)floorf(value * WholeWeight + 0.5f); }
STEP float fractionOf(int fixed) { return (fixed & (WholeWeight - 1)) * (1.0f / WholeWeight); }

template <class Channel> STEP uint4 eachChannel(Channel channel) {
    return {channel(0), channel(1), channel(2), channel(3)};
}

STEP unsigned channelOf(uint4 texel, int channel) {
    return channel == 0 ? texel.x : channel == 1 ? texel.y : channel == 2 ? texel.z : texel.w;
}

STEP uint4 addWeighted(uint4 sum, float weight, uint4 texel) {
    return eachChannel([&](int c) {
        float value = weight == 0 ? 0 : __uint_as_float(channelOf(texel, c));
        return __float_as_uint(fmaf(weight, value, __uint_as_float(channelOf(sum, c))));
    });
}

STEP unsigned readChannel(const Texture &texture, const char *element, int channel) {
    const auto &[kind, channels, bytes, levelCount, level] = texture.image;
    if (channel > 0 && channel >= channels) return 0;
    if (bytes == 4) return ((const unsigned *)element)[channel];
    unsigned bits = bytes == 1 ? ((const unsigned char *)element)[channel] : ((const unsigned short *)element)[channel];
    if (kind == cudaChannelFormatKindFloat) return __float_as_uint(__half2float(__ushort_as_half(bits)));
    int spare = 32 - 8 * bytes, isSigned = kind == cudaChannelFormatKindSigned;
    int value = isSigned ? (int)(bits << spare) >> spare : bits;
    if (texture.readMode == cudaReadModeElementType) return value;
    return __float_as_uint(fmaxf((float)value / (~0u >> (spare + isSigned)), -1));
}

STEP uint4 readElement(const Texture &texture, const char *element) {
    return eachChannel([&](int channel) { return readChannel(texture, element, channel); });
}

// One dimension of a read.
struct Axis {
    int size;
    cudaTextureAddressMode mode;
    // In texels, and never far outside.
    float position;

    __device__ __forceinline__ Axis(const Texture &texture, int axis, int size, float x)
        : size(size), mode(texture.addressMode[axis]) {
        if (texture.normalized) {
            if (mode == cudaAddressModeWrap) x -= floorf(x);
            if (mode == cudaAddressModeMirror) x = fabsf(x - 2 * rintf(x / 2));
            x *= size;
        } else if (mode == cudaAddressModeWrap) {
            // Only normalised coordinates repeat.
            mode = cudaAddressModeClamp;
        }
        position = fminf(fmaxf(x, -2), size + 2);
    }

    // A layer, or an unused dimension.
    __device__ __forceinline__ Axis(int size, int index)
        : size(size), mode(cudaAddressModeClamp), position(clamped(index, 0, size - 1) + 0.5f) {}

    __device__ int nearest() const { return (int)floorf(position); }
    // The lower of the two texels that are blended, and the upper one's weight, in fixed point.
    __device__ int between() const { return toFixed(position - 0.5f); }
    __device__ bool isBorder(int index) const { return mode == cudaAddressModeBorder && (unsigned)index >= size; }

    __device__ int inside(int index) const {
        if (mode == cudaAddressModeWrap) index += index < 0 ? size : index >= size ? -size : 0;
        return clamped(index, 0, size - 1);
    }
};

struct Place {
    const Texture &texture;
    const Level &level;
    Axis x, y, z;

    __device__ __forceinline__ uint4 texel(int i, int j, int k) const {
        int elementBytes = texture.image.channels * texture.image.channelBytes;
        uint4 value = readElement(texture, level.data + x.inside(i) * elementBytes + y.inside(j) * level.pitch +
                                               z.inside(k) * level.slicePitch);
        bool isBorder = x.isBorder(i) | y.isBorder(j) | z.isBorder(k);
        return eachChannel([&](int c) {
            unsigned border = texture.borderColor[c];
            return isBorder ? border : channelOf(value, c);
        });
    }

    template <int Dimensions> __device__ __forceinline__ uint4 sample() const {
        if (texture.filterMode == cudaFilterModePoint) return texel(x.nearest(), y.nearest(), z.nearest());
        int fixed[] = {x.between(), y.between(), z.between()};
        uint4 sum = {};
#pragma unroll 1
        for (int corner = 0; corner < 1 << Dimensions; corner++) {
            int index[] = {0, y.nearest(), z.nearest()};
            float weight = 1;
#pragma unroll
            for (int axis = 0; axis < Dimensions; axis++) {
                int isUpper = corner >> axis & 1;
                index[axis] = (fixed[axis] >> WeightBits) + isUpper;
                weight *= isUpper ? fractionOf(fixed[axis]) : 1 - fractionOf(fixed[axis]);
            }
            sum = addWeighted(sum, weight, texel(index[0], index[1], index[2]));
        }
        return sum;
    }
};

template <int Dimensions> STEP Place placeIn(size_t object, int levelIndex, float x, float y, float z, int layer) {
    const Texture &texture = *(const Texture *)object;
    const Level &level = (&texture.image.level)[levelIndex];
    return {texture, level, Axis(texture, 0, level.width, x),
            Dimensions > 1 ? Axis(texture, 1, level.height, y) : Axis(1, 0),
            Dimensions > 2 ? Axis(texture, 2, level.depth, z) : Axis(level.depth, layer)};
}

template <int Dimensions, class Locate> STEP uint4 sampleLevels(size_t object, float level, Locate placeAt) {
    const Texture &texture = *(const Texture *)object;
    level = fminf(fmaxf(level + texture.mipmapLevelBias, texture.minMipmapLevelClamp), texture.maxMipmapLevelClamp);
    int last = texture.image.levelCount - 1, fixed = toFixed(fminf(fmaxf(level, 0), last));
    bool blends = texture.mipmapFilterMode == cudaFilterModeLinear && last > 0;
    int first = (blends ? fixed : fixed + WholeWeight / 2) >> WeightBits;
    uint4 sum = {};
#pragma unroll 1
    for (int isUpper = 0; isUpper <= blends; isUpper++) {
        uint4 texel = placeAt(min(first + isUpper, last)).template sample<Dimensions>();
        sum = blends ? addWeighted(sum, isUpper ? fractionOf(fixed) : 1 - fractionOf(fixed), texel) : texel;
    }
    return sum;
}

template <int Dimensions> STEP uint4 sampleAt(size_t object, float x, float y, float z, int layer, float level) {
    return sampleLevels<Dimensions>(object, level,
                                    [=](int index) { return placeIn<Dimensions>(object, index, x, y, z, layer); });
}

extern "C" {
__device__ uint4 __curun_texture_fetch(size_t object, int index) {
    const Texture &texture = *(const Texture *)object;
    const auto &image = texture.image;
    if ((unsigned)index >= image.level.width) return {};
    return readElement(texture, image.level.data + index * image.channels * image.channelBytes);
}

__device__ uint4 __curun_texture_1d(size_t object, float x, int layer) {
    return placeIn<1>(object, 0, x, 0, 0, layer).sample<1>();
}
__device__ uint4 __curun_texture_2d(size_t object, float x, float y, int layer) {
    return placeIn<2>(object, 0, x, y, 0, layer).sample<2>();
}
__device__ uint4 __curun_texture_3d(size_t object, float x, float y, float z) {
    return placeIn<3>(object, 0, x, y, z, 0).sample<3>();
}

__device__ uint4 __curun_texture_1d_level(size_t object, float x, int layer, float level) {
    return sampleAt<1>(object, x, 0, 0, layer, level);
}
__device__ uint4 __curun_texture_2d_level(size_t object, float x, float y, int layer, float level) {
    return sampleAt<2>(object, x, y, 0, layer, level);
}
__device__ uint4 __curun_texture_3d_level(size_t object, float x, float y, float z, float level) {
    return sampleAt<3>(object, x, y, z, 0, level);
}

// The direction's longest component picks the face, and the other two the place on it.
__device__ uint4 __curun_texture_cube(size_t object, float x, float y, float z, int layer, float level) {
    int axis = fabsf(x) > fabsf(y) && fabsf(x) > fabsf(z) ? 0 : fabsf(y) > fabsf(z) ? 1 : 2;
    float longest = axis == 0 ? x : axis == 1 ? y : z;
    float s = axis == 0 ? -z / longest : axis == 1 ? x / fabsf(longest) : x / longest;
    float t = axis == 1 ? z / longest : -y / fabsf(longest);
    int face = 6 * layer + 2 * axis + (longest < 0);
    return sampleLevels<2>(object, level, [=](int index) {
        Place place = placeIn<2>(object, index, 0, 0, 0, face);
        place.x.position = (s + 1) / 2 * place.x.size;
        place.y.position = (t + 1) / 2 * place.y.size;
        place.x.mode = place.y.mode = cudaAddressModeClamp;
        return place;
    });
}

// The four texels that a linear filter would blend, anticlockwise from the upper left.
__device__ uint4 __curun_texture_gather(size_t object, float x, float y, int channel) {
    Place place = placeIn<2>(object, 0, x, y, 0, 0);
    int i = place.x.between() >> WeightBits, j = place.y.between() >> WeightBits;
    return eachChannel([&](int corner) {
        return channelOf(place.texel(i + (corner == 1 || corner == 2), j + (corner < 2), 0), channel);
    });
}

__device__ float __curun_texture_level(size_t object, float3 alongX, float3 alongY) {
    const Level &level = ((const Texture *)object)->image.level;
    auto texels = [&](float3 step) {
        return norm3df(step.x * level.width, step.y * level.height, step.z * level.depth);
    };
    return log2f(fmaxf(texels(alongX), texels(alongY)));
}

// A kernel that mentions this can stop for leaving a surface, so the runtime can suggest that as the cause.
__device__ volatile bool __curun_left_surface;

__device__ void *__curun_surface_address(size_t object, int byte, int y, int z, int bytes,
                                         cudaSurfaceBoundaryMode mode) {
    const auto &image = ((const Texture *)object)->image;
    const Level &level = image.level;
    int lastByte = level.width * image.channels * image.channelBytes - bytes;
    int3 inside = {clamped(byte, 0, lastByte), clamped(y, 0, level.height - 1), clamped(z, 0, level.depth - 1)};
    if (mode != cudaBoundaryModeClamp && (inside.x != byte || inside.y != y || inside.z != z)) {
        if (mode == cudaBoundaryModeZero) return nullptr;
        __curun_left_surface = true;
        __trap();
    }
    return level.data + inside.x + inside.y * level.pitch + inside.z * level.slicePitch;
}
}
