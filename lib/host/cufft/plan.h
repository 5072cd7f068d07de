// A plan. Every transform copies its input to a dense complex array, works there, and copies the result out.
#pragma once

#include "../numeric_support.h"
#include <cufft.h>

namespace curun::fft {
constexpr int MostRank = 3;

// Beyond this prime factor, a convolution of a power-of-two length is less work than a pass with that radix.
constexpr unsigned LargestRadix = 127;

inline unsigned radixFor(unsigned n) {
    if (n % 4 == 0) return 4;
    for (unsigned radix = 2; radix <= LargestRadix; radix++)
        if (n % radix == 0) return radix;
    return 0;
}

struct Axis {
    unsigned length = 1;
    // The length of the transform that is really done: a longer one, for Bluestein's method.
    unsigned padded = 1;
    // Where its tables start, in complex numbers.
    size_t tables = 0;

    bool isConvolved() const { return padded != length; }
    // The roots of unity, then for a convolution the chirp's spectrum and the chirp.
    size_t tableSize() const { return isConvolved() ? 2 * padded + length : length; }
};

// In elements of the array's own type.
struct Steps {
    unsigned alongAxis[MostRank], toNextInBatch;
};

struct Description {
    int rank;
    const int *lengths;
    cufftType type;
    int batch = 1;
    const int *inputExtents = nullptr;
    int inputStride = 1, inputDistance = 0;
    const int *outputExtents = nullptr;
    int outputStride = 1, outputDistance = 0;
};

struct Plan {
    cufftType type = cufftType(0);
    // A lower rank has leading axes of length one.
    Axis axes[MostRank];
    unsigned batch = 1;
    bool hasSteps = false;
    Steps input, output;
    // Each of the two buffers has room for `bufferSize` complex numbers. The tables follow them.
    size_t bufferSize = 0, workBytes = 0;

    cudaStream_t stream = nullptr;
    Scratch memory;
    bool hasTables = false;

    unsigned size() const { return batch * axes[0].length * axes[1].length * axes[2].length; }
};

Plan *planOf(cufftHandle handle);
} // namespace curun::fft
