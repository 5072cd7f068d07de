// cudaProfilerStart and cudaProfilerStop come with the runtime.
#pragma once

#include <cuda_runtime_api.h>
