// Threads run one at a time, each until it waits or has had its turn. src/host/threads.ts keeps their call stacks.
#pragma once

#include <stdint.h>
#include <time.h>

namespace __curun {
// Nanoseconds on the monotonic clock.
using Time = int64_t;
constexpr Time Never = INT64_MAX;

struct Thread {
    // The threads that haven't ended form a ring.
    Thread *next;
    // Whose call stack it is on, once it has started.
    int context = -1;
    // While it waits, what for.
    bool (*isMet)(const void *condition);
    const void *condition;
    Time deadline;
};

extern Thread mainThread, *currentThread;
// Finds a thread that starts a context. Only a program that can start threads sets it.
extern int (*takeContext)();

Time now();
Time fromTimespec(const timespec &time);

// Makes the next thread that can go on the current one, sleeping if need be, and returns its context.
int chooseThread(Thread *first);

void waitFor(bool (*isMet)(const void *), const void *condition, Time deadline);

// Lets other threads run until the condition holds or the time comes. Returns whether it holds.
template <class Condition> bool waitUntil(const Condition &condition, Time deadline = Never) {
    if (condition()) return true;
    waitFor([](const void *erased) -> bool { return (*(const Condition *)erased)(); }, &condition, deadline);
    return condition();
}
} // namespace __curun
