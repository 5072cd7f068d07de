// Starting and ending threads. Linking this file is what makes the program's loops give way to each other.
#include "runtime.h"
#include "scheduler.h"
#include "thread_locals.h"
#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>

extern "C" int __curunNewContext();

using namespace __curun;

namespace {
struct StartedThread : Thread {
    void *(*work)(void *);
    // The argument, and then the result.
    void *value;
    bool hasEnded, isDetached;
    jmp_buf exit;
};

constexpr int MostContexts = 256;
int contextCount, idleContexts[MostContexts], idleCount;

int idleOrNewContext() {
    if (idleCount > 0) return idleContexts[--idleCount];
    if (++contextCount > MostContexts)
        refuse("curun can run 256 host threads at once, and this is one more", "start fewer");
    return __curunNewContext();
}

Thread *before(Thread *thread) {
    Thread *other = thread;
    while (other->next != thread) other = other->next;
    return other;
}
} // namespace

extern "C" {
__attribute__((export_name("giveWay"))) void __curun_give_way() { waitFor(nullptr, nullptr, Never); }

__attribute__((export_name("runThread"))) int __curun_run_thread() {
    StartedThread *self = (StartedThread *)currentThread;
    if (!setjmp(self->exit)) self->value = self->work(self->value);
    destroyThreadLocals();
    Thread *next = self->next;
    before(self)->next = next;
    idleContexts[idleCount++] = self->context;
    self->hasEnded = true;
    if (self->isDetached) free(self);
    return chooseThread(next);
}

int pthread_create(pthread_t *handle, const pthread_attr_t *attributes, void *(*work)(void *), void *argument) {
    StartedThread *thread = (StartedThread *)malloc(sizeof(StartedThread));
    if (!thread) return EAGAIN;
    int state = PTHREAD_CREATE_JOINABLE;
    if (attributes) pthread_attr_getdetachstate(attributes, &state);
    *thread = {{currentThread}, work, argument, false, state == PTHREAD_CREATE_DETACHED};
    before(currentThread)->next = thread;
    takeContext = idleOrNewContext;
    *handle = (pthread_t)thread;
    return 0;
}

int pthread_join(pthread_t handle, void **result) {
    StartedThread *thread = (StartedThread *)handle;
    if (thread == currentThread) return EDEADLK;
    waitUntil([=] { return thread->hasEnded; });
    if (result) *result = thread->value;
    free(thread);
    return 0;
}

int pthread_detach(pthread_t handle) {
    StartedThread *thread = (StartedThread *)handle;
    if (thread->hasEnded)
        free(thread);
    else if (thread != &mainThread)
        thread->isDetached = true;
    return 0;
}

int pthread_cancel(pthread_t handle) {
    if (((StartedThread *)handle)->hasEnded) return 0;
    refuse("curun can't cancel a thread that is running", "have the thread test a flag, and join it");
}

void pthread_exit(void *result) {
    if (currentThread == &mainThread) {
        waitUntil([] { return mainThread.next == &mainThread; });
        exit(0);
    }
    StartedThread *self = (StartedThread *)currentThread;
    self->value = result;
    longjmp(self->exit, 1);
}
}
