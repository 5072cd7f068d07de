// The CUDA runtime, with its C++ overloads.
#pragma once

#define __CUDA_RUNTIME_H__

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C++" {
#include <curun/api/overloads.h>
#include <curun/api/launch_overloads.h>
#include <curun/api/graph_overloads.h>
#include <curun/api/channel_overloads.h>
}
#endif
