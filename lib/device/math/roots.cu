// rsqrt, cbrt and rcbrt.
#include "export.h"
#include "roots.h"

CURUN_EXPORT_1(rsqrt, reciprocalSqrt)
CURUN_EXPORT_1(cbrt, cbrt)
CURUN_EXPORT_1(rcbrt, reciprocalCbrt)

__device__ float __frsqrt_rn(float x) { return math::reciprocalSqrt(double(x)); }
