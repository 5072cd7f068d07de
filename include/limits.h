// The C library's. The limits of long are not Linux's, and a program that uses one is told.
#pragma once
#include_next <limits.h>

// It is zero in an expression and in #if alike.
enum {
    __limit_of_long __attribute__((deprecated("`long` has 32 bits under curun, and 64 under Linux; use `long long`")))
};

#undef LONG_MAX
#undef LONG_MIN
#undef ULONG_MAX
#define LONG_MAX (__LONG_MAX__ + __limit_of_long)
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX (2UL * LONG_MAX + 1)
