// Programs mostly include the driver's header out of habit, and use only the runtime.
#pragma once

#define CUDA_VERSION 13000

#include <cuda_runtime.h>
#include <stdint.h>
#include <stdlib.h>
