// The C library's, with printf and scanf told the type of each argument. Under Linux long, size_t and uint64_t are one
// width and programs mix %lu, %llu and %zu freely; here they are not. lib/host/system/formats.cpp has the bodies.
#pragma once

// The C library declares these two only to warn that it lacks them.
#define tmpfile __wasi_tmpfile
#define tmpnam __wasi_tmpnam
#include_next <stdio.h>
#undef tmpfile
#undef tmpnam

#include <curun/qualifiers.h>

CURUN_BEGIN_C
FILE *tmpfile(void);
char *tmpnam(char *name);
FILE *popen(const char *command, const char *mode);
int pclose(FILE *stream);
CURUN_END_C
#define L_tmpnam 64
#define P_tmpdir "/tmp"

#ifdef __cplusplus
extern "C++" {
namespace __curun {
// An argument's kind is its size in bytes, with these. A zero ends the list.
enum ArgumentKind { SizeMask = 31, IsFloat = 32, IsSigned = 64, IsUnsignedLong = 128 };

template <class... T> struct Kinds {
    static constexpr unsigned char list[] = {((sizeof(T) > 16 ? 8 : sizeof(T)) | __is_floating_point(T) * IsFloat |
                                              __is_signed(T) * IsSigned |
                                              __is_same(T, unsigned long) * IsUnsignedLong)...,
                                             0};
};
#if __cplusplus < 201703L
template <class... T> constexpr unsigned char Kinds<T...>::list[];
#endif

// Stands for the sizes that scanf_s takes after its buffers. Nothing that scanf stores has its size.
struct BufferSize {
    char bytes[15];
};

// What scanf stores through an argument.
template <class T> struct Target {
    typedef BufferSize type;
};
template <class T> struct Target<T *> {
    typedef __remove_cv(__remove_all_extents(T)) type;
};
template <> struct Target<void *> {
    typedef char type;
};

// `values` holds the address of each argument. With neither a stream nor a text, print only measures.
int print(FILE *stream, char *text, size_t capacity, const char *format, const unsigned char *kinds,
          const void *const *values);
int scan(FILE *stream, const char *text, const char *format, const unsigned char *kinds, const void *const *values);
} // namespace __curun

#define CURUN_PRINT(...)                                                                                               \
    const void *values[] = {__builtin_addressof(arguments)..., nullptr};                                               \
    return __curun::print(__VA_ARGS__, format, __curun::Kinds<A...>::list, values)
#define CURUN_SCAN(...)                                                                                                \
    const void *values[] = {__builtin_addressof(arguments)..., nullptr};                                               \
    return __curun::scan(__VA_ARGS__, format, __curun::Kinds<typename __curun::Target<A>::type...>::list, values)
#define CURUN_TYPED template <class... A> __attribute__((noinline, nodebug)) int

CURUN_TYPED printf(const char *format, A... arguments) { CURUN_PRINT(stdout, nullptr, 0); }
CURUN_TYPED fprintf(FILE *stream, const char *format, A... arguments) { CURUN_PRINT(stream, nullptr, 0); }
CURUN_TYPED sprintf(char *text, const char *format, A... arguments) { CURUN_PRINT(nullptr, text, __INT_MAX__); }
CURUN_TYPED snprintf(char *text, size_t size, const char *format, A... arguments) { CURUN_PRINT(nullptr, text, size); }
CURUN_TYPED scanf(const char *format, A... arguments) { CURUN_SCAN(stdin, nullptr); }
CURUN_TYPED fscanf(FILE *stream, const char *format, A... arguments) { CURUN_SCAN(stream, nullptr); }
CURUN_TYPED sscanf(const char *text, const char *format, A... arguments) { CURUN_SCAN(nullptr, text); }

#undef CURUN_PRINT
#undef CURUN_SCAN
#undef CURUN_TYPED
}
#endif
