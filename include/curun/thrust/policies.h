// Execution policies, and how iterators choose one for a call that names none.
#pragma once

#include <curun/parallel/execution.h>
#include <curun/thrust/errors.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {
using namespace ::__curun::parallel;

struct AnyPolicy {};
template <bool OnDevice> struct Policy;

template <> struct Policy<false> : AnyPolicy, Sequential {
    template <class T> T read(const T *value) const { return *value; }
};

template <> struct Policy<true> : AnyPolicy {
    static constexpr bool isParallel = true;
    cudaStream_t stream;
    bool waits;

    constexpr Policy(cudaStream_t stream = nullptr, bool waits = true) : stream(stream), waits(waits) {}

#ifdef __CUDA_ARCH__
    // Within a kernel, the calling thread does all the work.
    template <class Body> void runBlocks(size_t blocks, Body body) const {
        instantiateKernel<Body>();
        for (size_t i = 0; i < blocks * blockThreads; i++) body(i / blockThreads, i % blockThreads);
    }
    void *allocate(size_t bytes) const { return Sequential().allocate(bytes); }
    void release(void *memory) const { Sequential().release(memory); }
    void copyBytes(void *to, const void *from, size_t bytes) const { Sequential().copyBytes(to, from, bytes); }
#else
    template <class Body> void runBlocks(size_t blocks, Body body) const {
        check(launchBlocks(blocks, body, stream), "parallel_for failed");
        if (waits) check(cudaStreamSynchronize(stream), "parallel_for: failed to synchronize");
    }
    void *allocate(size_t bytes) const { return allocateBytes(Memory::device, bytes); }
    void release(void *memory) const { cudaFree(memory); }
    void copyBytes(void *to, const void *from, size_t bytes) const {
        if (bytes == 0) return;
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "copy failed");
        check(cudaStreamSynchronize(stream), "copy: failed to synchronize");
    }
#endif

    template <class T> T read(const T *value) const {
        Slot<T> copy;
        copyBytes(&copy, value, sizeof(T));
        return copy.value;
    }
};

struct HostPolicy : Policy<false> {
    template <class Allocator> HostPolicy operator()(Allocator &&) const { return *this; }
};

struct DevicePolicy : Policy<true> {
    using Policy<true>::Policy;
    DevicePolicy on(cudaStream_t stream) const { return {stream, waits}; }
    template <class Allocator> DevicePolicy operator()(Allocator &&) const { return *this; }
};
} // namespace detail

using host_system_tag = detail::Policy<false>;
using device_system_tag = detail::Policy<true>;
struct any_system_tag {};

constexpr detail::HostPolicy host{}, seq{};
constexpr detail::DevicePolicy device{};

namespace cuda_cub {
using tag = device_system_tag;
constexpr detail::DevicePolicy par{}, par_nosync{nullptr, false};
} // namespace cuda_cub
namespace cuda {
using namespace cuda_cub;
}
namespace cpp {
using tag = host_system_tag;
constexpr detail::HostPolicy par{};
} // namespace cpp
namespace system {
namespace cuda = ::thrust::cuda;
namespace cpp = ::thrust::cpp;
} // namespace system

namespace detail {
template <class T, class = void> struct PlainSystem {
    using Type = If<std::is_pointer<T>::value && !std::is_function<typename std::remove_pointer<T>::type>::value,
                    host_system_tag, any_system_tag>;
};
template <class T> struct PlainSystem<T, Void<typename T::iterator_category>> {
    using Type = host_system_tag;
};

// Thrust's iterators name their system, and all others are the host's. What is no iterator suits any.
template <class T, class = void> struct System : PlainSystem<T> {};
template <class T> struct System<T, Void<typename T::system_tag>> {
    using Type = typename T::system_tag;
};
template <class T> using SystemOf = typename System<T>::Type;

template <class Tag, class... Types> constexpr bool involves = (std::is_same<SystemOf<Types>, Tag>::value || ...);

template <class... Types>
using CommonSystem = If<involves<device_system_tag, Types...>, device_system_tag,
                        If<involves<host_system_tag, Types...>, host_system_tag, any_system_tag>>;

template <class... Types> using PolicyFor = Policy<!std::is_same<CommonSystem<Types...>, host_system_tag>::value>;
template <class T> using UnlessPolicy = EnableIf<!std::is_base_of<AnyPolicy, T>::value>;
} // namespace detail

template <class Iterator> struct iterator_system {
    using type = detail::SystemOf<Iterator>;
};
template <class Iterator> using iterator_system_t = detail::SystemOf<Iterator>;
} // namespace thrust
#pragma clang force_cuda_host_device end

// Adds the overloads of an algorithm that take no policy.
#define CURUN_INFER_POLICY(name)                                                                                       \
    template <class First, class... Rest, detail::UnlessPolicy<First> = 0>                                             \
    auto name(First first, Rest... rest)                                                                               \
        -> decltype(thrust::name(detail::PolicyFor<First, Rest...>(), first, rest...)) {                               \
        return thrust::name(detail::PolicyFor<First, Rest...>(), first, rest...);                                      \
    }
