// cuRAND's skipping ahead, for the host.
#include "../../device/curand_jumps.h"
