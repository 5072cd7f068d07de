// The C library's, with the functions that it leaves out.
#pragma once
#include_next <pthread.h>

#include <curun/qualifiers.h>

CURUN_BEGIN_C
__attribute__((noreturn)) void pthread_exit(void *result);
int pthread_cancel(pthread_t thread);
CURUN_END_C
