// Products of doubles and of complex numbers.
#include "gemm_kernels.h"

CURUN_MULTIPLY(double)
CURUN_MULTIPLY(cuComplex)
CURUN_MULTIPLY(cuDoubleComplex)
CURUN_GEMM_ROUTINES(D, double)
CURUN_FOR_COMPLEX_TYPES(CURUN_GEMM_ROUTINES)
CURUN_ROUTINE(Cgemm3m, curun::blas::gemm)
CURUN_ROUTINE(Zgemm3m, curun::blas::gemm)
