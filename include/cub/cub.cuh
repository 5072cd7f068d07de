// All of CUB, with the parts of Thrust and of the standard library that programs count on it to bring.
#pragma once

#include <cub/block/block_histogram.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/util_allocator.cuh>
#include <curun/cub/device_loops.h>
#include <curun/cub/device_selections.h>
#include <curun/cub/device_sorts.h>
#include <curun/cub/iterators.h>
#include <curun/cub/neighbours.h>
#include <curun/cub/tile_sorts.h>
#include <curun/thrust/core.h>
