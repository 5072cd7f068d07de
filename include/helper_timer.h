// The stopwatch that programs derived from the CUDA samples expect. Times are in milliseconds.
#pragma once

#include <sys/time.h>
#include <time.h>

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

class StopWatchInterface {
public:
    virtual ~StopWatchInterface() {}
    virtual void start() = 0;
    virtual void stop() = 0;
    virtual void reset() = 0;
    /** Of all the runs so far, with one that is still going. */
    virtual float getTime() = 0;
    /** Of the finished runs. */
    virtual float getAverageTime() = 0;
};

class StopWatchLinux : public StopWatchInterface {
public:
    void start() override {
        startedAt = now();
        isRunning = true;
    }
    void stop() override {
        if (!isRunning) return;
        finished += now() - startedAt;
        runs++;
        isRunning = false;
    }
    void reset() override {
        finished = runs = 0;
        startedAt = now();
    }
    float getTime() override { return (float)(finished + (isRunning ? now() - startedAt : 0)); }
    float getAverageTime() override { return runs ? (float)(finished / runs) : 0; }

private:
    static double now() {
        timespec time;
        clock_gettime(CLOCK_MONOTONIC, &time);
        return time.tv_sec * 1e3 + time.tv_nsec * 1e-6;
    }

    double startedAt = 0, finished = 0;
    int runs = 0;
    bool isRunning = false;
};

inline bool sdkCreateTimer(StopWatchInterface **timer) {
    *timer = new StopWatchLinux();
    return true;
}

inline bool sdkDeleteTimer(StopWatchInterface **timer) {
    delete *timer;
    *timer = nullptr;
    return true;
}

inline bool sdkStartTimer(StopWatchInterface **timer) {
    if (*timer) (*timer)->start();
    return true;
}

inline bool sdkStopTimer(StopWatchInterface **timer) {
    if (*timer) (*timer)->stop();
    return true;
}

inline bool sdkResetTimer(StopWatchInterface **timer) {
    if (*timer) (*timer)->reset();
    return true;
}

inline float sdkGetTimerValue(StopWatchInterface **timer) { return *timer ? (*timer)->getTime() : 0; }
inline float sdkGetAverageTimerValue(StopWatchInterface **timer) { return *timer ? (*timer)->getAverageTime() : 0; }
