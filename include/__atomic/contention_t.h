// libc++ was not built for Linux, and this header has to agree with it.
#pragma push_macro("__linux__")
#undef __linux__
#include_next <__atomic/contention_t.h>
#pragma pop_macro("__linux__")
