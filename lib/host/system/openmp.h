// OpenMP's teams of threads.
#pragma once

#include <pthread.h>
#include <stdint.h>

namespace __curun {
struct Team {
    int size = 1, level = 0, activeLevel = 0;
    pthread_barrier_t barrier;
    // How many `single` blocks have been claimed.
    unsigned singles;
    // What a `single` block hands to the others.
    void *broadcast;
    // The iteration whose `ordered` block may run, counted over all the team's ordered loops.
    uint64_t orderedTurn;
};

// A loop whose chunks a thread asks for one by one. Iterations count from 0.
struct Loop {
    int64_t first, step;
    uint64_t count, chunk, next, current, orderedBefore;
    bool isOrdered;
};

// One thread's part in a team.
struct Member {
    Team *team;
    int number;
    // For the teams that it starts: from omp_set_num_threads, and from a num_threads clause.
    int wanted, wantedNext;
    unsigned singles;
    Loop loop;
    Member *outer;
};

extern thread_local Member *innermostMember;
extern int mostActiveLevels;

Member &member();
} // namespace __curun
