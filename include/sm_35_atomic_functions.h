// Everything that programs expect of this header comes with the runtime.
#pragma once

#include <cuda_runtime.h>
