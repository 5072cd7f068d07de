// The math functions by textbook methods, in the host's 113-bit long double. Its C library has only some of them to
// that precision: exp2, the roots and the trigonometric ones.
#pragma once

namespace reference {
using Real = long double;

const Real pi = 4 * atanl(1), ln2 = 0.693147180559945309417232121458176568L, rootOfPi = sqrtl(pi);
const Real euler = 0.577215664901532860606512090082402431L, tiny = 1e-10L;

inline Real exp(Real x) { return exp2l(x / ln2); }
inline Real expm1(Real x) { return fabsl(x) < tiny ? x * (1 + x / 2 + x * x / 6) : exp(x) - 1; }

inline Real log(Real x) {
    if (!(x > 0 && isfinite(x))) return ::log(double(x));
    if (fabsl(x - 1) < tiny) return (x - 1) * (1 - (x - 1) / 2 + (x - 1) * (x - 1) / 3);
    int exponent;
    Real mantissa = frexpl(x, &exponent), guess = ::log(double(mantissa));
    return exponent * ln2 + guess + (mantissa * exp(-guess) - 1);
}

inline Real log1p(Real x) { return fabsl(x) < tiny ? x * (1 - x / 2 + x * x / 3) : log(1 + x); }

inline Real pow(Real x, Real y) {
    double rough = ::pow(double(x), double(y));
    return isfinite(rough) && rough != 0 && isfinite(x * y) && x != 0 ? copysignl(exp(y * log(fabsl(x))), rough)
                                                                      : rough;
}

inline Real sinh(Real x) { return (expm1(x) - expm1(-x)) / 2; }
inline Real cosh(Real x) { return (exp(x) + exp(-x)) / 2; }
inline Real tanh(Real x) { return fabsl(x) > 50 ? copysignl(1, x) : sinh(x) / cosh(x); }
inline Real asinh(Real x) { return fabsl(x) < tiny ? x : copysignl(log(fabsl(x) + sqrtl(x * x + 1)), x); }
inline Real acosh(Real x) { return x < 1 ? NAN : log(x + sqrtl(x * x - 1)); }
inline Real atanh(Real x) { return (log1p(x) - log1p(-x)) / 2; }

inline Real sinpi(Real x) { return isfinite(x) && truncl(x) == x ? copysignl(0, x) : sinl(pi * fmodl(x, 2)); }
inline Real cospi(Real x) { return sinpi(0.5L - fmodl(fabsl(x), 2)) + 0; }

// e^(x^2) erf(x), for |x| < 3.
inline Real erfSeries(Real x) {
    Real term = x, sum = x;
    for (int k = 1; fabsl(term) > fabsl(sum) * 1e-28L; k++) sum += term *= 2 * x * x / (2 * k + 1);
    return 2 * sum / rootOfPi;
}

inline Real erfcx(Real x) {
    if (x < 0) return 2 * exp(x * x) - erfcx(-x);
    if (x < 3) return exp(x * x) - erfSeries(x);
    Real fraction = x;
    for (int k = 70; k > 0; k--) fraction = x + k / (2 * fraction);
    return 1 / (rootOfPi * fraction);
}

inline Real erfc(Real x) { return x < 0 ? 2 - erfc(-x) : erfcx(x) * exp(-x * x); }
inline Real erf(Real x) { return fabsl(x) < 3 ? erfSeries(x) * exp(-x * x) : copysignl(1 - erfc(fabsl(x)), x); }

// Newton's method on the logarithm, which is concave, so that it closes in from above.
inline Real erfcinv(Real x) {
    if (x > 1) return -erfcinv(2 - x);
    if (!(x > 0 && x < 1)) return x == 1 ? 0 : -log(x);
    Real target = log(x), y = sqrtl(-target), step;
    do {
        Real scaled = erfcx(y);
        y += step = (log(scaled) - y * y - target) * scaled * rootOfPi / 2;
    } while (fabsl(step) > 1e-17L);
    return y;
}

inline Real erfinv(Real x) { return fabsl(x) < tiny ? x * rootOfPi / 2 : copysignl(erfcinv(1 - fabsl(x)), x); }

inline Real lgamma(Real x) {
    if (!isfinite(x)) return fabsl(x);
    if (x < 0) return log(pi / fabsl(sinpi(x))) - lgamma(1 - x);
    if (fabsl(x - 1) < tiny) return (x - 1) * ((x - 1) * pi * pi / 12 - euler) + 0;
    if (fabsl(x - 2) < tiny) return lgamma(x - 1) + log(x - 1);
    Real product = 1, series = 0;
    for (; x < 60; x++) product *= fabsl(x);
    const Real terms[] = {1 / 156.L, -691 / 360360.L, 1 / 1188.L, -1 / 1680.L, 1 / 1260.L, -1 / 360.L, 1 / 12.L};
    for (Real term : terms) series = series / (x * x) + term;
    return (x - 0.5L) * log(x) - x + log(2 * pi) / 2 + series / x - log(product);
}

inline Real tgamma(Real x) {
    if (x == 0) return 1 / x;
    if (x < 0) return truncl(x) == x ? NAN : copysignl(exp(lgamma(x)), sinpi(x));
    return exp(lgamma(x));
}

// The power series of J for a sign of -1, and of I for 1.
inline Real besselSeries(int order, Real x, int sign) {
    if (fabsl(x) > 720) return order ? x * INFINITY : INFINITY;
    Real term = order ? x / 2 : 1, sum = term;
    for (int k = 1; fabsl(term) > fabsl(sum) * 1e-32L; k++) sum += term *= sign * x * x / (4 * k * (k + order));
    return sum;
}

inline Real besselY(int order, Real x) {
    if (x <= 0) return x == 0 ? -INFINITY : NAN;
    Real term = order ? x / 2 : 1, harmonics = order, sum = term * harmonics;
    for (int k = 1; k < 40; k++) {
        harmonics += 1.L / k + 1.L / (k + order);
        sum += (term *= -x * x / (4 * k * (k + order))) * harmonics;
    }
    return (2 * (log(x / 2) + euler) * besselSeries(order, x, -1) - sum - 2 * order / x) / pi;
}
} // namespace reference
