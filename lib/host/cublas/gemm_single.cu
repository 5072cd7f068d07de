// The most used routine is an archive member of its own, so that its programs load no other kernels.
#include "gemm_kernels.h"

CURUN_MULTIPLY(float)
CURUN_GEMM_ROUTINES(S, float)
