// Clang's checks call these when a long or a size_t wraps around. They leave a mark that the optimiser keeps but
// otherwise ignores, and src/ir/passes/long-checks.ts decides what becomes of it.
#pragma once

#ifdef __CUDA_ARCH__
#define CURUN_LONG_CHECK(name, isReal)                                                                                 \
    CURUN_DEVICE void __curun_check_##name(void *, long left, long right) __asm__("__ubsan_handle_" #name);            \
    CURUN_DEVICE __attribute__((used)) void __curun_check_##name(void *site, long left, long right) {                  \
        if (isReal) __builtin_annotation(0, "");                                                                       \
    }

// Clang's description of a check has the place in three words, and then the type.
CURUN_DEVICE bool __curun_is_signed(void *site) { return ((unsigned short **)site)[3][1] & 1; }

// A size_t that only stands for a negative number gives the same result in any width. Its sums can't be told from
// those.
CURUN_LONG_CHECK(add_overflow, __curun_is_signed(site) && __builtin_add_overflow(left, right, &left))
CURUN_LONG_CHECK(sub_overflow, __curun_is_signed(site) && __builtin_sub_overflow(left, right, &left))
CURUN_LONG_CHECK(mul_overflow, __builtin_mul_overflow(left, right, &left))
CURUN_LONG_CHECK(divrem_overflow, false)
// What is truncated has 64 bits, and so arrives as its address.
CURUN_LONG_CHECK(implicit_conversion, *(long long *)left != right)

CURUN_DEVICE void __curun_check_negation(void *, long) __asm__("__ubsan_handle_negate_overflow");
CURUN_DEVICE __attribute__((used)) void __curun_check_negation(void *, long) {}

#undef CURUN_LONG_CHECK
#endif
