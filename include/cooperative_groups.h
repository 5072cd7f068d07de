// Cooperative groups: sets of threads that can synchronise and exchange values.
#pragma once

#include <cuda_runtime.h>

#ifdef __CUDA__
#define CURUN_MEMBER __device__ CURUN_INLINE

#include <curun/groups/thread_group.h>
#include <curun/groups/warp_groups.h>
#include <curun/groups/wide_tiles.h>
#include <curun/groups/partitions.h>
#else
namespace cooperative_groups {}
#endif
