// Loads and stores with a hint for the cache. The hint never changes the result.
#pragma once

#define CURUN_HINTED_LOAD(name)                                                                                        \
    template <class T> CURUN_DEVICE T name(const T *address) { return *address; }
#define CURUN_HINTED_STORE(name)                                                                                       \
    template <class T> CURUN_DEVICE void name(T *address, __remove_cv(T) value) { *address = value; }

CURUN_HINTED_LOAD(__ldg)
CURUN_HINTED_LOAD(__ldca)
CURUN_HINTED_LOAD(__ldcg)
CURUN_HINTED_LOAD(__ldcs)
CURUN_HINTED_LOAD(__ldlu)
CURUN_HINTED_STORE(__stwb)
CURUN_HINTED_STORE(__stcg)
CURUN_HINTED_STORE(__stcs)
CURUN_HINTED_STORE(__stwt)
#undef CURUN_HINTED_LOAD
#undef CURUN_HINTED_STORE

// This one must fetch again each time.
template <class T> CURUN_DEVICE T __ldcv(const T *address) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return *address;
}
