// The part of the C library that device code may call. lib/device has the bodies.
#pragma once

extern "C" {
__device__ void __curun_printf(const char *format, const unsigned long long *arguments, unsigned count);
__device__ __attribute__((noreturn)) void __curun_assert_fail(const char *condition, const char *file, int line,
                                                              const char *function);
__device__ __attribute__((malloc)) void *__curun_malloc(size_t bytes);
__device__ void __curun_free(void *pointer);
}

namespace __curun {
// Widens an argument to 64 bits by its own type, so that %lu and %llu both print a size_t.
template <class T> CURUN_DEVICE unsigned long long printfArgument(T value) {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"
    if constexpr (__is_floating_point(T)) {
        return __builtin_bit_cast(unsigned long long, (double)value);
    } else if constexpr (__is_pointer(T)) {
        return (size_t)value;
    } else if constexpr (__is_integral(T) || __is_enum(T)) {
        return (unsigned long long)value;
    } else {
        unsigned long long bytes = 0;
        __builtin_memcpy(&bytes, &value, sizeof(T) < sizeof bytes ? sizeof(T) : sizeof bytes);
        return bytes;
    }
#pragma clang diagnostic pop
}
} // namespace __curun

// On a GPU it returns the number of arguments, not of characters.
template <class... Arguments> CURUN_DEVICE int printf(const char *format, Arguments... arguments) {
    if (!format) return -1;
    const unsigned long long widened[] = {__curun::printfArgument(arguments)..., 0};
    __curun_printf(format, widened, sizeof...(Arguments));
    return sizeof...(Arguments);
}

CURUN_DEVICE __attribute__((noreturn)) void __assert_fail(const char *condition, const char *file, int line,
                                                          const char *function) {
    __curun_assert_fail(condition, file, line, function);
}

CURUN_DEVICE void *malloc(size_t bytes) { return __curun_malloc(bytes); }
CURUN_DEVICE void free(void *pointer) { __curun_free(pointer); }
CURUN_DEVICE void *memcpy(void *to, const void *from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
CURUN_DEVICE void *memset(void *to, int byte, size_t bytes) { return __builtin_memset(to, byte, bytes); }

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Winline-new-delete"
__device__ CURUN_INLINE void *operator new(size_t bytes) { return __curun_malloc(bytes ? bytes : 1); }
__device__ CURUN_INLINE void *operator new[](size_t bytes) { return __curun_malloc(bytes ? bytes : 1); }
__device__ CURUN_INLINE void operator delete(void *pointer) noexcept { __curun_free(pointer); }
__device__ CURUN_INLINE void operator delete[](void *pointer) noexcept { __curun_free(pointer); }
__device__ CURUN_INLINE void operator delete(void *pointer, size_t) noexcept { __curun_free(pointer); }
__device__ CURUN_INLINE void operator delete[](void *pointer, size_t) noexcept { __curun_free(pointer); }
#pragma clang diagnostic pop

__device__ CURUN_INLINE void *operator new(size_t, void *place) noexcept { return place; }
__device__ CURUN_INLINE void *operator new[](size_t, void *place) noexcept { return place; }
__device__ CURUN_INLINE void operator delete(void *, void *) noexcept {}
__device__ CURUN_INLINE void operator delete[](void *, void *) noexcept {}

CURUN_DEVICE long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }
CURUN_DEVICE long long clock() { return (unsigned)clock64(); }
