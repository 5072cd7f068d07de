// The C library's, which wants a macro of <time.h>.
#pragma once
#include <time.h>
#include_next <sys/times.h>
