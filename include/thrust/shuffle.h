// Shuffling by a keyed bijection (Mitchell et al., "Bandwidth-optimal random shuffling for GPUs"), as Thrust does.
#pragma once

#include <thrust/random.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {
// The paper's VariablePhilox: a Feistel network that permutes the numbers of `bits` bits.
struct VariablePhilox {
    unsigned bits = 4;
    uint32_t keys[24];

    template <class Engine> VariablePhilox(size_t count, Engine &engine) {
        while (bits < 31 && size_t(1) << bits < count) bits++;
        for (uint32_t &key : keys) key = engine();
    }

    size_t operator()(size_t number) const {
        unsigned highBits = bits / 2, lowBits = bits - highBits;
        uint32_t highMask = (1u << highBits) - 1, lowMask = (1u << lowBits) - 1;
        uint32_t high = number >> lowBits, low = number & lowMask;
        for (uint32_t key : keys) {
            uint64_t product = 0xD2B74407B1CE6E93ull * high;
            high = (uint32_t(product >> 32) ^ key ^ low) & highMask;
            low = (uint32_t(product) << (lowBits - highBits) | low >> highBits) & lowMask;
        }
        return high << lowBits | low;
    }
};
} // namespace detail

template <bool OnDevice, class In, class Out, class Engine>
void shuffle_copy(detail::Policy<OnDevice> policy, In first, In last, Out result, Engine &&engine) {
    size_t count = detail::lengthOf(first, last);
    detail::VariablePhilox permute(count, engine);
    auto sources = thrust::make_transform_iterator(counting_iterator<size_t>(0), permute);
    auto elements = thrust::make_permutation_iterator(first, sources);
    thrust::copy_if(policy, elements, elements + (size_t(1) << permute.bits), sources, result,
                    placeholders::_1 < count);
}
template <class In, class Out, class Engine> void shuffle_copy(In first, In last, Out result, Engine &&engine) {
    thrust::shuffle_copy(detail::PolicyFor<In, Out>(), first, last, result, engine);
}

template <bool OnDevice, class Items, class Engine>
void shuffle(detail::Policy<OnDevice> policy, Items first, Items last, Engine &&engine) {
    size_t count = detail::lengthOf(first, last);
    detail::Temporary<detail::ValueOf<Items>, decltype(policy)> original(policy, count, detail::indexed(first));
    thrust::shuffle_copy(policy, original.items, original.items + count, first, engine);
}
template <class Items, class Engine> void shuffle(Items first, Items last, Engine &&engine) {
    thrust::shuffle(detail::PolicyFor<Items>(), first, last, engine);
}
} // namespace thrust
#pragma clang force_cuda_host_device end
