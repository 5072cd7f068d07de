// The C library's, with Linux's clocks.
#pragma once

// Without this the C library warns of clock(), which lib/host/system/clocks.cpp has.
#define _WASI_EMULATED_PROCESS_CLOCKS
#include_next <time.h>

#include <curun/qualifiers.h>

#undef CLOCKS_PER_SEC
#define CLOCKS_PER_SEC ((clock_t)1000000)

CURUN_BEGIN_C
extern const struct __clockid __curun_process_clock;
CURUN_END_C

#define CLOCK_PROCESS_CPUTIME_ID (&__curun_process_clock)
#define CLOCK_THREAD_CPUTIME_ID CLOCK_PROCESS_CPUTIME_ID
#define CLOCK_MONOTONIC_RAW CLOCK_MONOTONIC
#define CLOCK_MONOTONIC_COARSE CLOCK_MONOTONIC
#define CLOCK_BOOTTIME CLOCK_MONOTONIC
#define CLOCK_REALTIME_COARSE CLOCK_REALTIME
