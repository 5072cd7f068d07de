// NVTX's names for the driver's objects come with the rest of it.
#pragma once

#include <cuda.h>
#include <nvtx3/nvToolsExt.h>
