// The namespace cuda::std. Clang lets device code call any constexpr function, so most of ::std serves as it is; what
// cuda::std declares itself hides ::std's version.
//
// Here and in Thrust and CUB, everything between the force_cuda_host_device pragmas is __host__ __device__.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cuda_runtime.h>
#include <new>
#include <type_traits>
#include <utility>

#define CCCL_MAJOR_VERSION 3
#define CCCL_MINOR_VERSION 0
#define CCCL_PATCH_VERSION 1
#define CCCL_VERSION 3000001

namespace cuda::std {
using namespace ::std;
}

// C++11 allows only a single return statement in a constexpr function.
#if __cplusplus >= 201402L
#define CURUN_CONSTEXPR constexpr
#else
#define CURUN_CONSTEXPR inline
#endif

// Defines !=, >, <= and >= through == and <. The arguments after `Left` and `Right` are the template's parameters.
#define CURUN_DERIVED_COMPARISONS(Left, Right, ...)                                                                    \
    template <__VA_ARGS__> constexpr bool operator!=(const Left &a, const Right &b) { return !(a == b); }              \
    template <__VA_ARGS__> constexpr bool operator>(const Left &a, const Right &b) { return b < a; }                   \
    template <__VA_ARGS__> constexpr bool operator<=(const Left &a, const Right &b) { return !(b < a); }               \
    template <__VA_ARGS__> constexpr bool operator>=(const Left &a, const Right &b) { return !(a < b); }
#define CURUN_COMMA ,

#pragma clang force_cuda_host_device begin
namespace __curun::meta {
template <class T> using Decay = typename std::decay<T>::type;
template <bool Condition, class T = int> using EnableIf = typename std::enable_if<Condition, T>::type;
template <bool Condition, class Then, class Else> using If = typename std::conditional<Condition, Then, Else>::type;
template <class...> using Void = void;

template <class T, T... Values> struct Sequence {};
template <size_t... Values> using Indices = Sequence<size_t, Values...>;
template <size_t Count> using IndicesBelow = __make_integer_seq<Sequence, size_t, Count>;

// Worked out in a class, because inside a host function a __device__ functor would not be a candidate.
template <class Function, class... Arguments> struct Call {
    using Result = decltype(std::declval<Function &>()(std::declval<Arguments>()...));
};
template <class Function, class... Arguments> using ResultOf = Decay<typename Call<Function, Arguments...>::Result>;

// Room for a value, which need not have a default constructor.
template <class T> union Slot {
    T value;
    Slot() {}
    ~Slot() {}
};

// What a dereferenced iterator stands for. Specialised for references into device memory, and tuples of them.
template <class T> struct Proxy {
    using Value = Decay<T>;
    using Raw = T;
    static Raw unwrap(T reference) { return static_cast<T &&>(reference); }
};
} // namespace __curun::meta
#pragma clang force_cuda_host_device end
