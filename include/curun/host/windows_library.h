// What Microsoft's C library adds to the standard headers. The functions are templates in a namespace of their own, so
// that a program which defines one for Linux gets its own.
#pragma once

#include <curun/qualifiers.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define CURUN_WINDOWS(replacement) CURUN_REMOVED("only Windows has it, so use " replacement)

// In place of <errno.h>, whose macros would take names such as ERANGE from every program.
extern "C" int __curun_last_error();

namespace __curun_windows {
enum { __out_of_range = 34 };

typedef int errno_t CURUN_WINDOWS("int");
typedef long long __int64 CURUN_WINDOWS("long long");
typedef int __int32 CURUN_WINDOWS("int");

#define CURUN_RENAMED(name, standard)                                                                                  \
    template <class... A> CURUN_WINDOWS(#standard) auto name(A... arguments)->decltype(::standard(arguments...)) {     \
        return ::standard(arguments...);                                                                               \
    }

CURUN_RENAMED(printf_s, printf)
CURUN_RENAMED(fprintf_s, fprintf)
CURUN_RENAMED(sprintf_s, snprintf)
CURUN_RENAMED(_snprintf, snprintf)
CURUN_RENAMED(vsprintf_s, vsnprintf)
CURUN_RENAMED(scanf_s, scanf)
CURUN_RENAMED(fscanf_s, fscanf)
CURUN_RENAMED(sscanf_s, sscanf)
CURUN_RENAMED(_stricmp, strcasecmp)
CURUN_RENAMED(_strnicmp, strncasecmp)
CURUN_RENAMED(_strdup, strdup)
CURUN_RENAMED(_atoi64, atoll)
CURUN_RENAMED(_aligned_free, free)

template <size_t size, class... A>
CURUN_WINDOWS("snprintf")
int sprintf_s(char (&text)[size], const char *format, A... a) {
    return ::snprintf(text, size, format, a...);
}

#define CURUN_WINDOWS_FUNCTION(replacement) template <class = void> CURUN_WINDOWS(replacement)

CURUN_WINDOWS_FUNCTION("fopen") int fopen_s(FILE **file, const char *path, const char *mode) {
    return (*file = ::fopen(path, mode)) ? 0 : __curun_last_error();
}

CURUN_WINDOWS_FUNCTION("strtok_r") char *strtok_s(char *text, const char *separators, char **rest) {
    return ::strtok_r(text, separators, rest);
}

CURUN_WINDOWS_FUNCTION("localtime_r") int localtime_s(tm *parts, const time_t *time) {
    return ::localtime_r(time, parts) ? 0 : __curun_last_error();
}

CURUN_WINDOWS_FUNCTION("aligned_alloc") void *_aligned_malloc(size_t bytes, size_t alignment) {
    return ::aligned_alloc(alignment, bytes);
}

CURUN_WINDOWS_FUNCTION("memcpy") int memcpy_s(void *to, size_t size, const void *from, size_t bytes) {
    return bytes <= size ? (::memcpy(to, from, bytes), 0) : (::memset(to, 0, size), __out_of_range);
}

// Writes a text after the first `kept` characters. If it doesn't fit, nothing is left.
template <class = void> int __append(char *to, size_t size, size_t kept, const char *from) {
    return kept + ::strlen(from) < size ? (::strcpy(to + kept, from), 0) : (*to = 0, __out_of_range);
}

CURUN_WINDOWS_FUNCTION("strcpy") int strcpy_s(char *to, size_t size, const char *from) {
    return __append(to, size, 0, from);
}
CURUN_WINDOWS_FUNCTION("strcat") int strcat_s(char *to, size_t size, const char *from) {
    return __append(to, size, ::strlen(to), from);
}
template <size_t size> CURUN_WINDOWS("strcpy") int strcpy_s(char (&to)[size], const char *from) {
    return __append(to, size, 0, from);
}
template <size_t size> CURUN_WINDOWS("strcat") int strcat_s(char (&to)[size], const char *from) {
    return __append(to, size, ::strlen(to), from);
}

#undef CURUN_RENAMED
} // namespace __curun_windows

using namespace __curun_windows;
