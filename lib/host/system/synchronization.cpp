// POSIX's locks, conditions, barriers, semaphores and per-thread values. No thread is interrupted in here.
#include "runtime.h"
#include "scheduler.h"
#include "thread_locals.h"
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

using namespace __curun;

namespace {
// Each of these starts as zeros, in the storage of the POSIX type.
struct Mutex {
    int type;
    Thread *owner;
    unsigned depth;
};

// Waiters take numbers, and are woken in their order.
struct Condition {
    unsigned taken, called;
};

struct SharedLock {
    int readers;
    bool hasWriter;
};

struct Barrier {
    unsigned size, arrived, round;
};

template <class State, class Storage> State &as(Storage *storage) {
    static_assert(sizeof(State) <= sizeof(Storage));
    return *(State *)storage;
}

// The monotonic clock starts with the program, so a time says which clock it is on.
Time deadlineOf(const timespec *time) {
    timespec wall;
    clock_gettime(CLOCK_REALTIME, &wall);
    return fromTimespec(*time) + (time->tv_sec > wall.tv_sec / 2 ? now() - fromTimespec(wall) : 0);
}

int lock(Mutex &mutex, Time deadline) {
    bool isMine = mutex.owner == currentThread;
    if (isMine && mutex.type == PTHREAD_MUTEX_ERRORCHECK) return EDEADLK;
    bool isRecursive = isMine && mutex.type == PTHREAD_MUTEX_RECURSIVE;
    if (!isRecursive && !waitUntil([&] { return !mutex.owner; }, deadline)) return ETIMEDOUT;
    mutex.owner = currentThread;
    mutex.depth++;
    return 0;
}

int lockShared(SharedLock &lock, bool writes, Time deadline) {
    if (!waitUntil([&] { return !lock.hasWriter && !(writes && lock.readers); }, deadline)) return EBUSY;
    if (writes)
        lock.hasWriter = true;
    else
        lock.readers++;
    return 0;
}

int awaitCall(Condition &condition, pthread_mutex_t *mutex, Time deadline) {
    unsigned number = ++condition.taken;
    pthread_mutex_unlock(mutex);
    bool isCalled = waitUntil([&] { return int(condition.called - number) >= 0; }, deadline);
    // A number that nobody holds would swallow a signal. Waking the others early is allowed.
    if (!isCalled) condition.called = condition.taken;
    pthread_mutex_lock(mutex);
    return isCalled ? 0 : ETIMEDOUT;
}

int takeFrom(sem_t *semaphore, Time deadline, int failure) {
    int &count = as<int>(semaphore);
    if (!waitUntil([&] { return count > 0; }, deadline)) return errno = failure, -1;
    return count--, 0;
}

using Destructor = void (*)(void *);

struct ThreadLocal {
    Destructor destroy;
    void *object;
    ThreadLocal *earlier;
};

constexpr unsigned MostKeys = 128;
unsigned keyCount;
Destructor keyDestructors[MostKeys];
thread_local void *keyedValues[MostKeys];
thread_local ThreadLocal *lastThreadLocal;
} // namespace

void __curun::destroyThreadLocals() {
    while (ThreadLocal *last = lastThreadLocal) {
        lastThreadLocal = last->earlier;
        last->destroy(last->object);
        free(last);
    }
    for (unsigned key = 0; key < keyCount; key++) {
        void *value = keyedValues[key];
        keyedValues[key] = nullptr;
        if (value && keyDestructors[key]) keyDestructors[key](value);
    }
}

extern "C" {
int __cxa_thread_atexit(Destructor destroy, void *object, void *) {
    if (currentThread == &mainThread && !lastThreadLocal) atexit(destroyThreadLocals);
    ThreadLocal *added = (ThreadLocal *)malloc(sizeof(ThreadLocal));
    *added = {destroy, object, lastThreadLocal};
    lastThreadLocal = added;
    return 0;
}

// The C library's start needs the rest of the file that has its own pthread_self.
pthread_t __wrap_pthread_self() { return (pthread_t)currentThread; }

int pthread_key_create(pthread_key_t *key, Destructor destroy) {
    if (keyCount == MostKeys) return EAGAIN;
    keyDestructors[ *key = keyCount++] = destroy;
    return 0;
}

int pthread_key_delete(pthread_key_t key) { return keyDestructors[key] = nullptr, 0; }
void *pthread_getspecific(pthread_key_t key) { return keyedValues[key]; }
int pthread_setspecific(pthread_key_t key, const void *value) { return keyedValues[key] = (void *)value, 0; }

int pthread_once(pthread_once_t *state, void (*initialize)()) {
    enum { NotRun, Running, Done };
    waitUntil([=] { return *state != Running; });
    if (*state == NotRun) *state = Running, initialize(), *state = Done;
    return 0;
}

int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
    as<Mutex>(mutex) = {};
    return attributes ? pthread_mutexattr_gettype(attributes, &as<Mutex>(mutex).type) : 0;
}

int pthread_mutex_lock(pthread_mutex_t *mutex) { return lock(as<Mutex>(mutex), Never); }
int pthread_mutex_trylock(pthread_mutex_t *mutex) { return lock(as<Mutex>(mutex), 0) ? EBUSY : 0; }
int pthread_mutex_timedlock(pthread_mutex_t *mutex, const timespec *time) {
    return lock(as<Mutex>(mutex), deadlineOf(time));
}

int pthread_mutex_unlock(pthread_mutex_t *storage) {
    Mutex &mutex = as<Mutex>(storage);
    if (mutex.depth == 0) return EPERM;
    if (--mutex.depth == 0) mutex.owner = nullptr;
    return 0;
}

int pthread_cond_init(pthread_cond_t *condition, const pthread_condattr_t *) {
    return as<Condition>(condition) = {}, 0;
}

// Threads that were woken, and haven't run yet, still look at it.
int pthread_cond_destroy(pthread_cond_t *condition) { return as<Condition>(condition).taken ? sched_yield() : 0; }

int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    return awaitCall(as<Condition>(condition), mutex, Never);
}

int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const timespec *time) {
    return awaitCall(as<Condition>(condition), mutex, deadlineOf(time));
}

int pthread_cond_signal(pthread_cond_t *storage) {
    Condition &condition = as<Condition>(storage);
    if (condition.called != condition.taken) condition.called++;
    return 0;
}

int pthread_cond_broadcast(pthread_cond_t *condition) {
    return as<Condition>(condition).called = as<Condition>(condition).taken, 0;
}

int pthread_rwlock_rdlock(pthread_rwlock_t *lock) { return lockShared(as<SharedLock>(lock), false, Never); }
int pthread_rwlock_wrlock(pthread_rwlock_t *lock) { return lockShared(as<SharedLock>(lock), true, Never); }
int pthread_rwlock_tryrdlock(pthread_rwlock_t *lock) { return lockShared(as<SharedLock>(lock), false, 0); }
int pthread_rwlock_trywrlock(pthread_rwlock_t *lock) { return lockShared(as<SharedLock>(lock), true, 0); }

int pthread_rwlock_unlock(pthread_rwlock_t *storage) {
    SharedLock &lock = as<SharedLock>(storage);
    if (lock.hasWriter)
        lock.hasWriter = false;
    else
        lock.readers--;
    return 0;
}

int pthread_spin_lock(pthread_spinlock_t *lock) {
    return waitUntil([=] { return !*lock; }), *lock = 1, 0;
}

int pthread_barrier_init(pthread_barrier_t *barrier, const pthread_barrierattr_t *, unsigned size) {
    as<Barrier>(barrier) = {size};
    return size ? 0 : EINVAL;
}

int pthread_barrier_destroy(pthread_barrier_t *) { return sched_yield(); }

int pthread_barrier_wait(pthread_barrier_t *storage) {
    Barrier &barrier = as<Barrier>(storage);
    unsigned round = barrier.round;
    if (++barrier.arrived < barrier.size) return waitUntil([&] { return barrier.round != round; }), 0;
    barrier = {barrier.size, 0, round + 1};
    return PTHREAD_BARRIER_SERIAL_THREAD;
}

int sem_init(sem_t *semaphore, int, unsigned count) { return as<int>(semaphore) = count, 0; }
int sem_destroy(sem_t *) { return 0; }
int sem_post(sem_t *semaphore) { return as<int>(semaphore)++, 0; }
int sem_getvalue(sem_t *semaphore, int *count) { return *count = as<int>(semaphore), 0; }
int sem_wait(sem_t *semaphore) { return takeFrom(semaphore, Never, 0); }
int sem_trywait(sem_t *semaphore) { return takeFrom(semaphore, 0, EAGAIN); }
int sem_timedwait(sem_t *semaphore, const timespec *time) { return takeFrom(semaphore, deadlineOf(time), ETIMEDOUT); }
}
