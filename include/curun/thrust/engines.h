// Thrust's random number engines. They give the sequences that the C++ standard defines.
#pragma once

#include <curun/libcu/base.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace random {
template <class UInt, UInt Multiplier, UInt Increment, UInt Modulus> class linear_congruential_engine {
    UInt state;

    // a * b + c, where a modulus of zero stands for the type's range.
    static UInt multiplyAdd(UInt a, UInt b, UInt c) {
        if constexpr (Modulus == 0) {
            return UInt(uint64_t(a) * b + c);
        } else if constexpr (Modulus == 0x7fffffff) {
            // 2^31 leaves 1, so the high bits fold onto the low ones without a division.
            uint64_t wide = uint64_t(a) * b + c;
            uint32_t folded = uint32_t(wide & Modulus) + uint32_t(wide >> 31);
            return folded >= Modulus ? folded - Modulus : folded;
        } else {
            using Wide = __curun::meta::If<(uint64_t(Modulus) >> 32 == 0), uint64_t, unsigned __int128>;
            return UInt((Wide(a) * b + c) % Modulus);
        }
    }

public:
    using result_type = UInt;
    static constexpr UInt multiplier = Multiplier, increment = Increment, modulus = Modulus, default_seed = 1;
    static constexpr UInt min = Increment == 0, max = Modulus - 1;

    explicit linear_congruential_engine(UInt value = default_seed) { seed(value); }
    void seed(UInt value = default_seed) {
        if constexpr (Modulus != 0) value %= Modulus;
        state = Increment == 0 && value == 0 ? 1 : value;
    }
    UInt operator()() { return state = multiplyAdd(Multiplier, state, Increment); }

    // Threads skip to their own part of the sequence, so this squares the step rather than repeating it.
    void discard(unsigned long long count) {
        for (UInt a = Multiplier, c = Increment; count; count >>= 1) {
            if (count & 1) state = multiplyAdd(a, state, c);
            if (Increment != 0) c = multiplyAdd(a, c, c);
            a = multiplyAdd(a, a, 0);
        }
    }
    bool operator==(const linear_congruential_engine &other) const { return state == other.state; }
    bool operator!=(const linear_congruential_engine &other) const { return state != other.state; }
};

template <class Engine> struct __steps_to_discard {
    void discard(unsigned long long count) {
        while (count--) static_cast<Engine &>(*this)();
    }
};

template <class UInt, size_t Bits> constexpr UInt __low_bits = UInt(~UInt(0)) >> (8 * sizeof(UInt) - Bits);

template <class UInt, size_t Bits, size_t ShortLag, size_t LongLag>
class subtract_with_carry_engine
    : public __steps_to_discard<subtract_with_carry_engine<UInt, Bits, ShortLag, LongLag>> {
    UInt history[LongLag];
    unsigned oldest;
    bool carry;

public:
    using result_type = UInt;
    static constexpr size_t word_size = Bits, short_lag = ShortLag, long_lag = LongLag;
    static constexpr UInt default_seed = 19780503, min = 0, max = __low_bits<UInt, Bits>;

    explicit subtract_with_carry_engine(UInt value = default_seed) { seed(value); }
    void seed(UInt value = default_seed) {
        // Unlike the standard's, Thrust's takes one number for each word, however wide.
        linear_congruential_engine<UInt, 40014, 0, 2147483563> source(value ? value : default_seed);
        for (UInt &word : history) word = source() & max;
        carry = history[LongLag - 1] == 0;
        oldest = 0;
    }
    UInt operator()() {
        UInt recent = history[(oldest + LongLag - ShortLag) % LongLag], subtracted = history[oldest] + carry;
        UInt result = history[oldest] = (recent - subtracted) & max;
        carry = recent < subtracted;
        oldest = (oldest + 1) % LongLag;
        return result;
    }
};

template <class Engine, size_t Block, size_t Used>
class discard_block_engine : public __steps_to_discard<discard_block_engine<Engine, Block, Used>> {
    Engine engine;
    unsigned taken = 0;

public:
    using base_type = Engine;
    using result_type = typename Engine::result_type;
    static constexpr size_t block_size = Block, used_block = Used;
    static constexpr result_type min = Engine::min, max = Engine::max;

    discard_block_engine() = default;
    explicit discard_block_engine(const Engine &engine) : engine(engine) {}
    explicit discard_block_engine(result_type value) : engine(value) {}
    template <class... Value> void seed(Value... value) { engine.seed(value...), taken = 0; }
    const Engine &base() const { return engine; }
    result_type operator()() {
        if (taken == Used) engine.discard(Block - Used), taken = 0;
        return taken++, engine();
    }
};

// A Tausworthe generator.
template <class UInt, size_t Bits, size_t Degree, size_t Tap, size_t Step>
class linear_feedback_shift_engine
    : public __steps_to_discard<linear_feedback_shift_engine<UInt, Bits, Degree, Tap, Step>> {
    UInt state;

public:
    using result_type = UInt;
    static constexpr UInt default_seed = 341, min = 0, max = __low_bits<UInt, Bits>;

    explicit linear_feedback_shift_engine(UInt value = default_seed) : state(value) {}
    void seed(UInt value = default_seed) { state = value; }
    UInt operator()() {
        UInt feedback = (((state << Tap) ^ state) & max) >> (Degree - Step);
        return state = ((state & (max << (Bits - Degree)) & max) << Step) ^ feedback;
    }
};

template <class First, size_t FirstShift, class Second, size_t SecondShift = 0>
class xor_combine_engine : public __steps_to_discard<xor_combine_engine<First, FirstShift, Second, SecondShift>> {
    First first;
    Second second;

public:
    using result_type = decltype(first() ^ second());
    static constexpr result_type min = 0, max = (First::max << FirstShift) | (Second::max << SecondShift);

    xor_combine_engine() = default;
    xor_combine_engine(const First &first, const Second &second) : first(first), second(second) {}
    xor_combine_engine(result_type value) : first(value), second(value) {}
    template <class... Value> void seed(Value... value) { first.seed(value...), second.seed(value...); }
    const First &base1() const { return first; }
    const Second &base2() const { return second; }
    result_type operator()() {
        return (result_type(first() - First::min) << FirstShift) ^ (result_type(second() - Second::min) << SecondShift);
    }
};

using minstd_rand0 = linear_congruential_engine<uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint32_t, 48271, 0, 2147483647>;
using ranlux24_base = subtract_with_carry_engine<uint32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<uint64_t, 48, 5, 12>;
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;
using taus88 = xor_combine_engine<linear_feedback_shift_engine<uint32_t, 32, 31, 13, 12>, 0,
                                  xor_combine_engine<linear_feedback_shift_engine<uint32_t, 32, 29, 2, 4>, 0,
                                                     linear_feedback_shift_engine<uint32_t, 32, 28, 3, 17>>>;
using default_random_engine = minstd_rand;
} // namespace random
using namespace random;
} // namespace thrust
#pragma clang force_cuda_host_device end
