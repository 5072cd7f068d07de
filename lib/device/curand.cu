// cuRAND's skipping ahead, for kernels.
#include "curand_jumps.h"
