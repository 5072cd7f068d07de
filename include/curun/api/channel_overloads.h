// The format of an array's elements, from their C++ type.
#pragma once

namespace __curun {
// The type of a vector's members. A scalar is its own only channel.
template <class T, class = void> struct ChannelOf {
    typedef T type;
};
template <class T> struct ChannelOf<T, decltype(void(T::x))> {
    typedef decltype(T::x) type;
};

template <class T, class Channel = typename ChannelOf<T>::type> struct FormatOf {
    static constexpr int bits(size_t channel) {
        return channel < sizeof(T) / sizeof(Channel) ? 8 * sizeof(Channel) : 0;
    }
    static constexpr cudaChannelFormatKind kind = !__is_integral(Channel) ? cudaChannelFormatKindFloat
                                                  : __is_signed(Channel)  ? cudaChannelFormatKindSigned
                                                                          : cudaChannelFormatKindUnsigned;
};
} // namespace __curun

template <class T, class Format = __curun::FormatOf<T>>
CURUN_HOST_DEVICE constexpr cudaChannelFormatDesc cudaCreateChannelDesc() {
    return {Format::bits(0), Format::bits(1), Format::bits(2), Format::bits(3), Format::kind};
}

static CURUN_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf() {
    return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
static CURUN_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
static CURUN_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
    return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
static CURUN_INLINE cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
    return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}
