// The C library was built without thread-local storage, so its errno is a plain variable.
#pragma once
#define _Thread_local
#include_next <errno.h>
#undef _Thread_local
