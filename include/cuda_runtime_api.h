// The CUDA runtime's C interface. src/runtime implements it.
#pragma once

#define CUDART_VERSION 13000
#define __CUDART_API_VERSION CUDART_VERSION
// Programs test these to learn whether the runtime's types are declared.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

#include <curun/qualifiers.h>
#include <stddef.h>
#include <vector_types.h>

// A call that is only another spelling of one of the runtime's.
#define CURUN_WRAPPER static CURUN_INLINE cudaError_t

CURUN_BEGIN_C
#include <curun/api/errors.h>
#include <curun/api/devices.h>
#include <curun/api/streams.h>
#include <curun/api/memory.h>
#include <curun/api/copies.h>
#include <curun/api/launches.h>
#include <curun/api/pools.h>
#include <curun/api/arrays.h>
#include <curun/api/textures.h>
#include <curun/api/graphs.h>
#include <curun/api/graph_nodes.h>
#include <curun/api/older_names.h>
CURUN_END_C
