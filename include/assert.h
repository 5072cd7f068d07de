// Like the C library's, but a failure names the whole function, as under glibc. It may be included again.
#include_next <assert.h>

#ifndef NDEBUG
#undef assert
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif
