// erf and its relatives.
#include "error_functions.h"
#include "export.h"

CURUN_EXPORT_1(erf, erf)
CURUN_EXPORT_1(erfc, erfc)
CURUN_EXPORT_1(erfcx, erfcx)
CURUN_EXPORT_1(erfinv, erfinv)
CURUN_EXPORT_1(erfcinv, erfcinv)
CURUN_EXPORT_1(normcdf, normalCdf)
CURUN_EXPORT_1(normcdfinv, inverseNormalCdf)
