// log, log2, log10 and log1p.
#include "export.h"
#include "logarithm.h"

namespace math {
CURUN_MATH float log(float x) {
    Split<float> parts = splitAroundOne(x);
    return withLogEdges(x, fma(parts.exponent, ln2<float>.high, plainLogNearOne(parts.mantissa)));
}

template <class T> CURUN_MATH T log2(T x) {
    Split<T> parts = splitAroundOne(x);
    Pair<T> fraction = logNearOne(parts.mantissa) * log2OfE<T>, sum = orderedSum(parts.exponent, fraction.high);
    return withLogEdges(x, sum.high + (sum.low + fraction.low));
}

template <class T> CURUN_MATH T log10(T x) { return withLogEdges(x, rounded(logPair(x) * log10OfE<T>)); }

template <class T> CURUN_MATH T log1p(T x) {
    Pair<T> sum = exactSum(T(1), x);
    return x == 0 ? x : withLogEdges(sum.high, rounded(logPair(sum)));
}
} // namespace math

CURUN_EXPORT_1(log, log)
CURUN_EXPORT_1(log2, log2)
CURUN_EXPORT_1(log10, log10)
CURUN_EXPORT_1(log1p, log1p)
