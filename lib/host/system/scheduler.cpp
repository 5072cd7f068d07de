#include "scheduler.h"
#include "runtime.h"
#include <sched.h>
#include <unistd.h>

extern "C" void __curunSwitchContext(int context);

namespace __curun {
constexpr Time Second = 1000000000;

Thread mainThread = {&mainThread, 0}, *currentThread = &mainThread;
int (*takeContext)();

Time fromTimespec(const timespec &time) {
    return time.tv_sec < Never / Second / 2 ? time.tv_sec * Second + time.tv_nsec : Never / 2;
}

Time now() {
    timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return fromTimespec(time);
}

static bool canGoOn(const Thread &thread) {
    return !thread.isMet || thread.isMet(thread.condition) || (thread.deadline != Never && thread.deadline <= now());
}

int chooseThread(Thread *first) {
    for (;;) {
        Time earliest = Never;
        Thread *thread = first;
        do {
            if (canGoOn(*thread)) {
                if (thread->context < 0) thread->context = takeContext();
                currentThread = thread;
                return thread->context;
            }
            if (thread->deadline < earliest) earliest = thread->deadline;
            thread = thread->next;
        } while (thread != first);
        if (earliest == Never)
            refuse("the host is deadlocked: every thread waits for another",
                   "check that locks are taken in one order and released, and that each wait has its notify");
        timespec until = {earliest / Second, long(earliest % Second)};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, nullptr);
    }
}

void waitFor(bool (*isMet)(const void *), const void *condition, Time deadline) {
    Thread &self = *currentThread;
    self.isMet = isMet, self.condition = condition, self.deadline = deadline;
    int context = chooseThread(self.next);
    if (currentThread != &self) __curunSwitchContext(context);
    self.isMet = nullptr;
}

static int sleepFor(Time duration) {
    return waitUntil([] { return false; }, now() + duration);
}
} // namespace __curun

using namespace __curun;

CURUN_REPLACEABLE int sched_yield() { return waitFor(nullptr, nullptr, Never), 0; }
CURUN_REPLACEABLE int nanosleep(const timespec *duration, timespec *) { return sleepFor(fromTimespec(*duration)); }
CURUN_REPLACEABLE int usleep(useconds_t microseconds) { return sleepFor(microseconds * Time(1000)); }
CURUN_REPLACEABLE unsigned sleep(unsigned seconds) { return sleepFor(seconds * Second); }
