// CUB's small types, operators and macros.
#pragma once

#include <cuda/std/functional>
#include <cuda/std/limits>
#include <curun/parallel/reduce.h>
#include <curun/parallel/sort.h>

#define CUB_MAJOR_VERSION 3
#define CUB_MINOR_VERSION 0
#define CUB_SUBMINOR_VERSION 1
#define CUB_VERSION 300001

#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_PTX_WARP_THREADS 32
#define CubDebug(status) ::cub::Debug(cudaError_t(status), __FILE__, __LINE__)
#define CubDebugExit(status)                                                                                           \
    if (CubDebug(status)) exit(1)

#pragma clang force_cuda_host_device begin
namespace cub {
namespace detail {
using namespace ::__curun::parallel;
using Plus = ::cuda::std::plus<>;
using Equal = ::cuda::std::equal_to<>;
} // namespace detail

using NullType = detail::NoValue;

inline cudaError_t Debug(cudaError_t status, const char *file, int line) {
#if defined(CUB_STDERR) && !defined(__CUDA_ARCH__)
    if (status) fprintf(stderr, "CUDA error %d [%s, %d]: %s\n", status, file, line, cudaGetErrorString(status));
#endif
    return status;
}

template <class KeyType, class ValueType> struct KeyValuePair {
    using Key = KeyType;
    using Value = ValueType;
    Key key;
    Value value;

    KeyValuePair() = default;
    constexpr KeyValuePair(const Key &key, const Value &value) : key(key), value(value) {}
    bool operator==(const KeyValuePair &other) const { return key == other.key && value == other.value; }
    bool operator!=(const KeyValuePair &other) const { return !(*this == other); }
};

template <class T> struct DoubleBuffer {
    T *d_buffers[2];
    int selector = 0;

    DoubleBuffer(T *current = nullptr, T *alternate = nullptr) : d_buffers{current, alternate} {}
    T *Current() const { return d_buffers[selector]; }
    T *Alternate() const { return d_buffers[selector ^ 1]; }
};

// Room for a `T` that is never constructed, as __shared__ variables must not be.
template <class T> struct Uninitialized {
    alignas(T) unsigned char storage[sizeof(T)];
    T &Alias() { return *reinterpret_cast<T *>(storage); }
};

struct ArgMin {
    template <class Pair> Pair operator()(const Pair &a, const Pair &b) const {
        return b.value < a.value || (a.value == b.value && b.key < a.key) ? b : a;
    }
};
struct ArgMax {
    template <class Pair> Pair operator()(const Pair &a, const Pair &b) const {
        return b.value > a.value || (a.value == b.value && b.key < a.key) ? b : a;
    }
};

using Sum CURUN_REMOVED("use cuda::std::plus<>") = ::cuda::std::plus<>;
using Difference CURUN_REMOVED("use cuda::std::minus<>") = ::cuda::std::minus<>;
using Division CURUN_REMOVED("use cuda::std::divides<>") = ::cuda::std::divides<>;
using Equality CURUN_REMOVED("use cuda::std::equal_to<>") = ::cuda::std::equal_to<>;
using Inequality CURUN_REMOVED("use cuda::std::not_equal_to<>") = ::cuda::std::not_equal_to<>;
using Min CURUN_REMOVED("use cuda::minimum<>") = ::cuda::minimum<>;
using Max CURUN_REMOVED("use cuda::maximum<>") = ::cuda::maximum<>;

namespace detail {
// The order in which a radix sort would leave keys, given the bits that it looks at.
template <class Key> struct RadixOrder {
    using Bits =
        If<sizeof(Key) == 1, uint8_t, If<sizeof(Key) == 2, uint16_t, If<sizeof(Key) == 4, uint32_t, uint64_t>>>;
    static constexpr int width = 8 * sizeof(Key);
    Bits mask, flip;

    RadixOrder(bool descending, int beginBit = 0, int endBit = width)
        : mask(bitsBelow(endBit) & ~bitsBelow(beginBit)), flip(descending ? ~Bits(0) : 0) {}
    bool operator()(const Key &a, const Key &b) const { return digitsOf(a) < digitsOf(b); }

private:
    static Bits bitsBelow(int bit) { return bit >= width ? ~Bits(0) : (Bits(1) << bit) - 1; }

    Bits digitsOf(const Key &key) const {
        constexpr Bits sign = Bits(1) << (width - 1);
        Bits bits = __builtin_bit_cast(Bits, key);
        // Both zeros of a floating-point type count as one key.
        if constexpr (!std::is_integral<Key>::value)
            bits = bits > sign ? ~bits : bits | sign;
        else if constexpr (std::is_signed<Key>::value)
            bits ^= sign;
        return (bits ^ flip) & mask;
    }
};
} // namespace detail
} // namespace cub
#pragma clang force_cuda_host_device end
