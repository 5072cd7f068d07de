// The functions that Clang turns OpenMP's directives into. Most take a source location and a thread's number first,
// which are of no use here. A task runs as soon as it is made, which satisfies every dependence.
#include "openmp.h"
#include "runtime.h"
#include "scheduler.h"
#include <omp.h>
#include <stdarg.h>
#include <stdlib.h>

using namespace __curun;

namespace {
constexpr int MostShared = 64;

// WebAssembly calls a function only with exactly its parameters, so there is a call for each number of them.
template <class... Values> void callWith(void *function, int count, void **shared, Values... values) {
    int number = member().number;
    if (sizeof...(values) == count) return ((void (*)(int *, int *, Values...))function)(&number, &number, values...);
    if constexpr (sizeof...(values) < MostShared)
        callWith(function, count, shared, values..., shared[sizeof...(values)]);
}

struct Region {
    void *function;
    int count;
    void **shared;
    Member member;
    pthread_t thread;
};

void *runRegion(void *erased) {
    Region &region = *(Region *)erased;
    innermostMember = &region.member;
    callWith(region.function, region.count, region.shared);
    innermostMember = region.member.outer;
    return nullptr;
}

void barrier() {
    if (member().team->size > 1) pthread_barrier_wait(&member().team->barrier);
}

constexpr int Static = 34, OrderedStatic = 66, Ordered = 64, KindMask = 255;

template <class T> uint64_t countOf(T first, T last, int64_t step) {
    if (step > 0 ? last < first : first < last) return 0;
    return (step > 0 ? (uint64_t(last) - uint64_t(first)) / step : (uint64_t(first) - uint64_t(last)) / -step) + 1;
}

// Narrows a loop to this thread's first chunk. Clang's loops all count up.
template <class T, class Step>
void shareLoop(int kind, int *hasLast, T *first, T *last, Step *stride, Step step, Step chunk) {
    uint64_t count = countOf(*first, *last, step), size = member().team->size, number = member().number;
    uint64_t start = number * (count / size) + (number < count % size ? number : count % size);
    uint64_t length = count / size + (number < count % size);
    *stride = count * step;
    *hasLast = length > 0 && start + length == count;
    if ((kind & KindMask) != Static) {
        length = chunk > 0 ? chunk : 1;
        start = number * length;
        *stride = size * length * step;
        *hasLast = count > 0 && (count - 1) / length % size == number;
    }
    if (count == 0) return;
    *first += start * step;
    *last = *first + (length - 1) * step;
}

// A dynamic schedule may deal its chunks in any way, so they go round the team.
template <class T> void startLoop(int kind, T first, T last, int64_t step, int64_t chunk) {
    Loop &loop = member().loop;
    uint64_t before = loop.orderedBefore + (loop.isOrdered ? loop.count : 0), length = chunk > 0 ? chunk : 1;
    uint64_t count = countOf(first, last, step), size = member().team->size;
    if (size == 1 || (kind & KindMask) == OrderedStatic) length = count / size + 1;
    loop = {int64_t(first), step, count, length, member().number * length, 0, before, (kind & Ordered) != 0};
}

template <class T, class Step> int nextChunk(int *hasLast, T *first, T *last, Step *stride) {
    Loop &loop = member().loop;
    if (loop.next >= loop.count) return 0;
    uint64_t end = loop.count - loop.next < loop.chunk ? loop.count : loop.next + loop.chunk;
    *first = loop.first + loop.next * loop.step;
    *last = loop.first + (end - 1) * loop.step;
    *stride = loop.step;
    *hasLast = end == loop.count;
    loop.current = loop.next;
    loop.next += loop.chunk * member().team->size;
    return 1;
}

void awaitOrderedTurn() {
    Member &self = member();
    waitUntil([&] { return self.team->orderedTurn == self.loop.orderedBefore + self.loop.current; });
}

void endOrderedIteration() {
    awaitOrderedTurn();
    member().team->orderedTurn++;
    member().loop.current++;
}

struct Task {
    void *shared;
    int (*run)(int thread, Task *task);
    int part;
    int (*destroy)(int thread, Task *task);
};

// Stands before a task.
struct alignas(16) TaskHeader {
    int flags;
    bool isRunning;
};

constexpr int TaskHasDestructors = 8;

void finishTask(Task *task) {
    TaskHeader *header = (TaskHeader *)task - 1;
    if (header->flags & TaskHasDestructors) task->destroy(member().number, task);
    free(header);
}
} // namespace

extern "C" {
int __kmpc_global_thread_num(void *) { return member().number; }
void __kmpc_push_num_threads(void *, int, int count) { member().wantedNext = count; }
void __kmpc_push_proc_bind(void *, int, int) {}
void __kmpc_flush(void *) {}

void __kmpc_fork_call(void *, int count, void *function, ...) {
    if (count > MostShared)
        refuse("this parallel region uses more than 64 outside variables", "move its body into a function");
    va_list shared;
    va_start(shared, function);
    Member &outer = member();
    int size = outer.team->activeLevel >= mostActiveLevels ? 1 : outer.wantedNext > 0 ? outer.wantedNext : outer.wanted;
    outer.wantedNext = 0;
    Team team = {size, outer.team->level + 1, outer.team->activeLevel + (size > 1)};
    pthread_barrier_init(&team.barrier, nullptr, size);
    Region regions[size];
    for (int i = 0; i < size; i++) {
        regions[i] = {
            function, count, (void **)shared, {.team = &team, .number = i, .wanted = outer.wanted, .outer = &outer}};
        if (i > 0) pthread_create(&regions[i].thread, nullptr, runRegion, &regions[i]);
    }
    runRegion(&regions[0]);
    for (int i = 1; i < size; i++) pthread_join(regions[i].thread, nullptr);
}

void __kmpc_serialized_parallel(void *, int) {
    Member &outer = member();
    outer.wantedNext = 0;
    Team *team = new Team{1, outer.team->level + 1, outer.team->activeLevel};
    innermostMember = new Member{.team = team, .wanted = outer.wanted, .outer = &outer};
}

void __kmpc_end_serialized_parallel(void *, int) {
    Member *ended = innermostMember;
    innermostMember = ended->outer;
    delete ended->team;
    delete ended;
}

#define CURUN_LOOPS(suffix, T, Step)                                                                                   \
    void __kmpc_for_static_init_##suffix(void *, int, int kind, int *hasLast, T *first, T *last, Step *stride,         \
                                         Step step, Step chunk) {                                                      \
        shareLoop(kind, hasLast, first, last, stride, step, chunk);                                                    \
    }                                                                                                                  \
    void __kmpc_dispatch_init_##suffix(void *, int, int kind, T first, T last, Step step, Step chunk) {                \
        startLoop(kind, first, last, step, chunk);                                                                     \
    }                                                                                                                  \
    int __kmpc_dispatch_next_##suffix(void *, int, int *hasLast, T *first, T *last, Step *stride) {                    \
        return nextChunk(hasLast, first, last, stride);                                                                \
    }                                                                                                                  \
    void __kmpc_dispatch_fini_##suffix(void *, int) { endOrderedIteration(); }

CURUN_LOOPS(4, int32_t, int32_t)
CURUN_LOOPS(4u, uint32_t, int32_t)
CURUN_LOOPS(8, int64_t, int64_t)
CURUN_LOOPS(8u, uint64_t, int64_t)

void __kmpc_for_static_fini(void *, int) {}
void __kmpc_dispatch_deinit(void *, int) {}
void __kmpc_ordered(void *, int) { awaitOrderedTurn(); }
void __kmpc_end_ordered(void *, int) {}
void __kmpc_barrier(void *, int) { barrier(); }

void __kmpc_critical(void *, int, omp_lock_t *lock) { omp_set_lock(lock); }
void __kmpc_critical_with_hint(void *, int, omp_lock_t *lock, int) { omp_set_lock(lock); }
void __kmpc_end_critical(void *, int, omp_lock_t *lock) { omp_unset_lock(lock); }

int __kmpc_master(void *, int) { return member().number == 0; }
void __kmpc_end_master(void *, int) {}
int __kmpc_masked(void *, int, int number) { return member().number == number; }
void __kmpc_end_masked(void *, int) {}

int __kmpc_single(void *, int) { return ++member().singles > member().team->singles && ++member().team->singles; }
void __kmpc_end_single(void *, int) {}

void __kmpc_copyprivate(void *, int, size_t, void *values, void (*copy)(void *to, void *from), int isSource) {
    if (isSource) member().team->broadcast = values;
    barrier();
    if (!isSource) copy(values, member().team->broadcast);
    barrier();
}

// 1 tells each thread to add its own part, under the lock.
int __kmpc_reduce(void *, int, int, size_t, void *, void *, omp_lock_t *lock) { return omp_set_lock(lock), 1; }
int __kmpc_reduce_nowait(void *, int, int, size_t, void *, void *, omp_lock_t *lock) { return omp_set_lock(lock), 1; }
void __kmpc_end_reduce(void *, int, omp_lock_t *lock) { omp_unset_lock(lock), barrier(); }
void __kmpc_end_reduce_nowait(void *, int, omp_lock_t *lock) { omp_unset_lock(lock); }

Task *__kmpc_omp_task_alloc(void *, int, int flags, size_t taskBytes, size_t sharedBytes, int (*run)(int, Task *)) {
    taskBytes = __builtin_align_up(taskBytes, alignof(TaskHeader));
    TaskHeader *header = (TaskHeader *)calloc(1, sizeof(TaskHeader) + taskBytes + sharedBytes);
    header->flags = flags;
    Task *task = (Task *)(header + 1);
    task->shared = (char *)task + taskBytes;
    task->run = run;
    return task;
}

// An untied task submits itself again for each of its parts.
int __kmpc_omp_task(void *, int thread, Task *task) {
    TaskHeader *header = (TaskHeader *)task - 1;
    bool isFirstPart = !header->isRunning;
    header->isRunning = true;
    task->run(thread, task);
    if (isFirstPart) finishTask(task);
    return 0;
}

int __kmpc_omp_task_with_deps(void *place, int thread, Task *task, int, void *, int, void *) {
    return __kmpc_omp_task(place, thread, task);
}

void __kmpc_omp_task_begin_if0(void *, int, Task *task) { ((TaskHeader *)task - 1)->isRunning = true; }
void __kmpc_omp_task_complete_if0(void *, int, Task *task) { finishTask(task); }
int __kmpc_omp_taskwait(void *, int) { return 0; }
int __kmpc_omp_taskyield(void *, int, int) { return 0; }
void __kmpc_taskgroup(void *, int) {}
void __kmpc_end_taskgroup(void *, int) {}
}
