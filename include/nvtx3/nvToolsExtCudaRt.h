// NVTX's names for the runtime's objects come with the rest of it.
#pragma once

#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>
