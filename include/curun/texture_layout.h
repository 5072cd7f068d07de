// What a texture or surface object is the address of. src/runtime/textures.ts fills it in.
#pragma once

namespace __curun {
struct Level {
    char *data;
    // The depth counts layers and faces too.
    int width, height, depth;
    unsigned pitch, slicePitch;
};

struct Image {
    cudaChannelFormatKind kind;
    int channels, channelBytes, levelCount;
    // A mipmap's further levels follow.
    Level level;
};

// A cudaTextureDesc, under the names that texture references give its members, and then the image.
struct Texture {
    cudaTextureAddressMode addressMode[3];
    cudaTextureFilterMode filterMode;
    cudaTextureReadMode readMode;
    int sRGB;
    unsigned borderColor[4];
    int normalized;
    unsigned maxAnisotropy;
    cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    int disableTrilinearOptimization, seamlessCubemap;
    Image image;
};
} // namespace __curun
