// What <omp.h> declares.
#include "openmp.h"
#include "scheduler.h"
#include <omp.h>
#include <stdlib.h>
#include <unistd.h>

namespace __curun {
thread_local Member *innermostMember;
int mostActiveLevels = 1;

Member &member() {
    static thread_local Team alone;
    static thread_local Member initial;
    if (innermostMember) return *innermostMember;
    const char *asked = getenv("OMP_NUM_THREADS");
    initial = {&alone, 0, asked && atoi(asked) > 0 ? atoi(asked) : 1};
    return *(innermostMember = &initial);
}
} // namespace __curun

using namespace __curun;

static bool isDynamic;
static omp_sched_t runtimeSchedule = omp_sched_dynamic;
static int runtimeChunk = 1;

void omp_set_num_threads(int count) { member().wanted = count > 0 ? count : 1; }
int omp_get_num_threads() { return member().team->size; }
int omp_get_max_threads() { return member().wanted; }
int omp_get_thread_num() { return member().number; }
int omp_get_num_procs() { return sysconf(_SC_NPROCESSORS_ONLN); }
int omp_get_thread_limit() { return INT32_MAX; }
int omp_in_parallel() { return member().team->activeLevel > 0; }
int omp_get_level() { return member().team->level; }

void omp_set_dynamic(int isAllowed) { isDynamic = isAllowed; }
int omp_get_dynamic() { return isDynamic; }
void omp_set_nested(int isAllowed) { mostActiveLevels = isAllowed ? 255 : 1; }
int omp_get_nested() { return mostActiveLevels > 1; }
void omp_set_max_active_levels(int levels) { mostActiveLevels = levels; }
int omp_get_max_active_levels() { return mostActiveLevels; }
void omp_set_schedule(omp_sched_t kind, int chunk) { runtimeSchedule = kind, runtimeChunk = chunk; }
void omp_get_schedule(omp_sched_t *kind, int *chunk) { *kind = runtimeSchedule, *chunk = runtimeChunk; }

double omp_get_wtime() { return now() * 1e-9; }
double omp_get_wtick() { return 1e-9; }

static int take(omp_lock_t *lock, bool nests, Time deadline) {
    void *self = currentThread;
    if (!waitUntil([=] { return !lock->owner || (nests && lock->owner == self); }, deadline)) return 0;
    lock->owner = self;
    return ++lock->depth;
}

void omp_init_lock(omp_lock_t *lock) { *lock = {}; }
void omp_destroy_lock(omp_lock_t *) {}
void omp_set_lock(omp_lock_t *lock) { take(lock, false, Never); }
void omp_unset_lock(omp_lock_t *lock) { *lock = {}; }
int omp_test_lock(omp_lock_t *lock) { return take(lock, false, 0); }
void omp_init_nest_lock(omp_nest_lock_t *lock) { *lock = {}; }
void omp_destroy_nest_lock(omp_nest_lock_t *) {}
void omp_set_nest_lock(omp_nest_lock_t *lock) { take(lock, true, Never); }
int omp_test_nest_lock(omp_nest_lock_t *lock) { return take(lock, true, 0); }

void omp_unset_nest_lock(omp_nest_lock_t *lock) {
    if (--lock->depth == 0) *lock = {};
}
