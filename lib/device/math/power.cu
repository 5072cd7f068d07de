// pow, as e^(y log x).
#include "exponential.h"
#include "logarithm.h"

namespace math {
CURUN_MATH Pair<float> logForPower(float x) { return logPair(x); }
CURUN_MATH Pair<double> logForPower(double x) { return preciseLogPair(x); }

template <class T> CURUN_MATH T pow(T x, T y) {
    T magnitude = expOfPair(logForPower(abs(x)) * y);
    if (__builtin_expect(isPositiveFinite(x) && isFinite(y), true)) return magnitude;

    if (!isFiniteNonzero(x)) magnitude = x != x || y != y ? notANumber<T> : (x == 0) == (y < 0) ? infinity<T> : 0;
    T result = isWhole(y) && !isWhole(y / 2) ? timesSignOf(magnitude, x) : magnitude;
    result = x < 0 && isFinite(x) && !isWhole(y) ? notANumber<T> : result;
    return x == 1 || y == 0 || (x == -1 && isInfinite(y)) ? 1 : result;
}
} // namespace math

__device__ float __curun::generalPower(float x, float y) { return math::pow(x, y); }
__device__ double __curun::generalPower(double x, double y) { return math::pow(x, y); }
