// Older programs include this for the math library, which a .cu file already has.
#pragma once

#include <cuda_runtime.h>
#include <math.h>
