// Copies that a group shares out. Each thread's part is done on return, so waiting only has to synchronise.
#pragma once

#include <cooperative_groups.h>

#ifdef __CUDA__
namespace cooperative_groups {
namespace details {
template <class Unit, class Group>
CURUN_DEVICE void copyUnits(const Group &group, void *to, const void *from, size_t bytes) {
    for (size_t i = group.thread_rank(); i < bytes / sizeof(Unit); i += group.size())
        ((Unit *)to)[i] = ((const Unit *)from)[i];
}
} // namespace details

template <class Group, class T, class Size>
CURUN_DEVICE void memcpy_async(const Group &group, T *to, const T *from, const Size &size) {
    size_t bytes = size;
    if (((size_t)to | (size_t)from | bytes) % 4 == 0)
        details::copyUnits<unsigned>(group, to, from, bytes);
    else
        details::copyUnits<char>(group, to, from, bytes);
}

template <class Group, class T, class Capacity, class Count>
CURUN_DEVICE void memcpy_async(const Group &group, T *to, const Capacity &capacity, const T *from, const Count &count) {
    memcpy_async(group, to, from, sizeof(T) * ((size_t)count < (size_t)capacity ? (size_t)count : (size_t)capacity));
}

template <class Group> CURUN_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> CURUN_DEVICE void wait_prior(const Group &group) { group.sync(); }
} // namespace cooperative_groups
#endif
