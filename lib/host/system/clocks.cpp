// The time that the process has used, in Linux's units.
#include <stdint.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>
#include <wasi/api.h>

struct __clockid {
    __wasi_clockid_t id;
};

const __clockid __curun_process_clock = {__WASI_CLOCKID_PROCESS_CPUTIME_ID};

static clock_t microseconds(clockid_t clock) {
    timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec / 1000;
}

clock_t clock() { return microseconds(CLOCK_PROCESS_CPUTIME_ID); }

clock_t times(tms *used) {
    clock_t perTick = CLOCKS_PER_SEC / sysconf(_SC_CLK_TCK);
    if (used) *used = {.tms_utime = clock() / perTick};
    return microseconds(CLOCK_MONOTONIC) / perTick;
}

int getrusage(int who, rusage *usage) {
    *usage = {};
    if (who == RUSAGE_CHILDREN) return 0;
    clock_t used = clock();
    usage->ru_utime = {used / CLOCKS_PER_SEC, used % CLOCKS_PER_SEC};
    usage->ru_maxrss = (uintptr_t)sbrk(0) / 1024;
    return 0;
}
