// lgamma, and tgamma as its exponential.
#include "angles.h"
#include "exponential.h"
#include "export.h"
#include "logarithm.h"

namespace math {
using Wide = Pair<double>;

CURUN_DEVICE Wide preciseLogPair(Wide x) { return preciseLogPair(x.high) + x.low / x.high; }

CURUN_DEVICE Wide logGammaByStirling(double x) {
    constexpr Wide halfLogOfTwoPi = {0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55};
    Wide logarithm = preciseLogPair(x);
    return (logarithm - 1.0) * x - eachTimes(logarithm, 0.5) + halfLogOfTwoPi + stirlingPolynomial(1 / (x * x)) / x;
}

// Steps by gamma(x + 1) = x gamma(x) to 2 + t, where |t| <= 1/2.
CURUN_DEVICE Wide logGammaByRecurrence(double x) {
    double nearest = rint(x), t = x - nearest;
    Wide factors = select(nearest == 0, exactSum(x, 1.0) * x, Wide{nearest == 1 ? x : 1});
#pragma unroll 1
    for (double factor = x - 1; factor >= 2 + t; factor--) factors = factors * factor;
    Wide atTwo = (-eulerGamma<double> + 1.0 + t * lgammaPolynomial(t)) * t;
    return atTwo + eachTimes(preciseLogPair(factors), nearest < 2 ? -1.0 : 1.0);
}

// log |gamma(x)| where x is finite and not a pole.
CURUN_DEVICE Wide logGammaPair(double x) {
    double a = abs(x);
    Wide result = a < 8 ? logGammaByRecurrence(a) : logGammaByStirling(a);
    // gamma(x) gamma(-x) = -pi / (x sin(pi x)). Next to zero both are as large as 1 / x.
    if (x < -0x1p-70)
        result = -(preciseLogPair(exactProduct(a, abs(sinPi(a))) / eachTimes(halfPi<double>, 2.0)) + result);
    return result;
}

CURUN_DEVICE bool isPole(double x) { return x <= 0 && isWhole(x); }

CURUN_DEVICE double lgamma(double x) {
    Wide result = logGammaPair(x);
    // Only an overflow leaves no number in the pair.
    bool isLimit = isPole(x) || isInfinite(x) || !isFinite(result.high);
    return x != x ? x : isLimit ? infinity<double> : rounded(result);
}

CURUN_DEVICE double tgamma(double x) {
    double magnitude = expOfPair(normalized(logGammaPair(atMost(x, 200))));
    double result = x < 0 && !isWhole(floor(x) / 2) ? -magnitude : magnitude;
    return x == 0 ? 1 / x : isPole(x) || x != x ? notANumber<double> : result;
}
} // namespace math

CURUN_EXPORT_THROUGH_DOUBLE(lgamma, lgamma)
CURUN_EXPORT_THROUGH_DOUBLE(tgamma, tgamma)
