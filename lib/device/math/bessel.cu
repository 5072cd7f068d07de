// Bessel functions: power series in pairs for small arguments, and Hankel's expansions for large ones.
#include "angle_reduction.h"
#include "exponential.h"
#include "logarithm.h"

#define CURUN_BESSEL static __device__ CURUN_OUT_OF_LINE

namespace math {
using Wide = Pair<double>;
enum Kind { First, Second };

// From here on, the terms of Hankel's expansions fall below a double's precision before they grow again.
constexpr double startOfExpansions = 20;

// The sums over k of t(k), and of t(k) (H(k) + H(k + order)) / 2, where H is a harmonic number and
// t(k) = sign^k (x / 2)^(2k + order) / (k! (k + order)!).
struct PowerSeries {
    Wide plain, harmonic;
};

CURUN_DEVICE PowerSeries powerSeries(int order, double x, double sign) {
    Wide step = exactProduct(x / 2, sign * x / 2), term = {order ? x / 2 : 1}, weight = {order / 2.0};
    PowerSeries sums = {term, term * weight};
#pragma unroll 1
    for (double k = 1; abs(term.high) > 0x1p-80; k++) {
        Wide divisor = {k * (k + order)};
        term = normalized(term * step / divisor);
        weight = weight + Wide{k + order / 2.0} / divisor;
        sums = {normalized(sums.plain + term), normalized(sums.harmonic + term * weight)};
    }
    return sums;
}

// The sums of the even and of the odd terms of Hankel's expansion. `sign` multiplies every second term of each.
struct Expansion {
    double even, odd;
};

CURUN_DEVICE Expansion hankelExpansion(int order, double x, double sign) {
    double even = 0, odd = 0, term = 1;
#pragma unroll 1
    for (double k = 1; k < 2 * startOfExpansions && abs(term) > 0x1p-60; k += 2) {
        odd += term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
        even += term *= sign * (4 * order - (2 * k + 1) * (2 * k + 1)) / (8 * (k + 1) * x);
    }
    return {1 + even, odd};
}

CURUN_DEVICE double besselByExpansion(Kind kind, int order, double x) {
    constexpr double inverseRootOfPi = 0.56418958354775629;
    // The phase is this angle less an eighth of a turn.
    Angle<double> angle = reduceAngle(x);
    angle.quarters -= order + kind;
    double sine = sineOf(angle), cosine = cosineOf(angle);
    Expansion sums = hankelExpansion(order, x, -1);
    return (sums.even * (cosine + sine) + sums.odd * (cosine - sine)) * inverseRootOfPi / sqrt(x);
}

// The series cancel next to a zero. Below 8 the error must be small even beside the result there.
struct Zero {
    Kind kind;
    int order;
    Wide place;
    double slope;
};

static __device__ const Zero zerosBelowEight[] = {
    {First, 0, {2.404825557695773, -1.176691651530894e-16}, -0.5191474972894667},
    {First, 0, {5.520078110286311, 8.088597146146722e-17}, 0.34026480655836816},
    {First, 1, {3.8317059702075125, -1.5269184090088067e-16}, -0.402759395702553},
    {First, 1, {7.015586669815619, -9.414165653410389e-17}, 0.30011575252613254},
    {Second, 0, {0.8935769662791675, 2.6596231539720385e-17}, 0.8794208024971948},
    {Second, 0, {3.957678419314858, -1.0764340697562706e-16}, -0.40254267177502423},
    {Second, 0, {7.086051060301773, -8.835285723085408e-17}, 0.3000976149104752},
    {Second, 1, {2.197141326031017, -4.8259835876454966e-17}, 0.5207864124022675},
    {Second, 1, {5.429681040794135, 4.162514026670377e-16}, -0.3403180455234406},
};
constexpr double reachOfZero = 0x1p-6;

// Taylor's series around the zero. Bessel's equation gives each term from the four before it.
CURUN_DEVICE double besselNearZero(const Zero &zero, double x) {
    double z = zero.place.high, d = x - z - zero.place.low, ratio = d / z;
    double last = d, second = 0, third = 0, fourth = 0, rest = 0;
#pragma unroll 1
    for (double k = 0; k < 11; k++) {
        double sum = (k + 1) * (2 * k + 1) * last +
                     ratio * ((k * k + z * z - zero.order) * second + d * (2 * z * third + d * fourth));
        fourth = third, third = second, second = last;
        rest += last = -ratio * sum / ((k + 1) * (k + 2));
    }
    return zero.slope * (d + rest);
}

// J or Y of order 0 or 1, for x >= 0.
CURUN_BESSEL double bessel(Kind kind, int order, double x) {
    if (!isFinite(x)) return 1 / x;
    if (x >= startOfExpansions) return besselByExpansion(kind, order, x);
#pragma unroll 1
    for (const Zero &zero : zerosBelowEight) {
        if (zero.kind == kind && zero.order == order && abs(x - zero.place.high) < reachOfZero)
            return besselNearZero(zero, x);
    }
    PowerSeries sums = powerSeries(order, x, -1);
    if (kind == First) return sums.plain.high;
    if (x == 0) return -infinity<double>;
    if (order == 1 && x < 0x1p-60) return -twoOverPi<double>.high / x;
    Wide sum = normalized(preciseLogPair(x) - ln2<double> + eulerGamma<double>) * sums.plain - sums.harmonic;
    return rounded(twoOverPi<double> * (sum - Wide{double(order)} / Wide{order ? x : 1}));
}

// Steps up from orders 0 and 1 to an order n >= 1. That is stable for Y, and for J while n <= x.
CURUN_DEVICE double besselByRecurrence(Kind kind, int n, double x) {
    double previous = bessel(kind, 0, x), current = bessel(kind, 1, x);
#pragma unroll 1
    for (int k = 1; k < n && isFinite(current); k++) {
        double next = 2.0 * k / x * current - previous;
        previous = current, current = next;
    }
    return current;
}

CURUN_BESSEL double besselJ(int n, double x) {
    if (n < 0 || x != x) return notANumber<double>;
    double a = abs(x);
    int stable = atMost(a, n);
    double result = stable == 0 ? bessel(First, 0, a) : besselByRecurrence(First, stable, a);
    if (stable < n) {
        // Past x, the ratios J(k) / J(k - 1) are stable going down, from wherever they start far enough above n.
        double ratio = 0;
#pragma unroll 1
        for (double k = n + ceil(12 + sqrt(40.0 * n)); k > stable && result != 0; k--) {
            ratio = a / fma(-a, ratio, 2 * k);
            if (k <= n) result *= ratio;
        }
    }
    return n % 2 ? timesSignOf(result, x) : result;
}

CURUN_DEVICE double besselJ0(double x) { return bessel(First, 0, abs(x)); }
CURUN_DEVICE double besselJ1(double x) { return timesSignOf(bessel(First, 1, abs(x)), x); }

CURUN_DEVICE double besselY(int n, double x) {
    if (n < 0 || x < 0) return notANumber<double>;
    return n < 2 ? bessel(Second, n, x) : besselByRecurrence(Second, n, x);
}

CURUN_BESSEL double besselI(int order, double x) {
    double a = atMost(abs(x), largestExpArgument<double>), result;
    if (a < startOfExpansions) {
        result = powerSeries(order, a, 1).plain.high;
    } else {
        Expansion sums = hankelExpansion(order, a, 1);
        result = timesExp(exactSum(sums.even, -sums.odd) / squareRoot(halfPi<double> * (4 * a)), Wide{a});
    }
    return order ? copysign(result, x) : result;
}
} // namespace math

#define CURUN_EXPORT_BESSEL(T, f)                                                                                      \
    __device__ T j0##f(T x) { return math::besselJ0(x); }                                                              \
    __device__ T j1##f(T x) { return math::besselJ1(x); }                                                              \
    __device__ T jn##f(int n, T x) { return math::besselJ(n, x); }                                                     \
    __device__ T y0##f(T x) { return math::besselY(0, x); }                                                            \
    __device__ T y1##f(T x) { return math::besselY(1, x); }                                                            \
    __device__ T yn##f(int n, T x) { return math::besselY(n, x); }                                                     \
    __device__ T cyl_bessel_i0##f(T x) { return math::besselI(0, x); }                                                 \
    __device__ T cyl_bessel_i1##f(T x) { return math::besselI(1, x); }

CURUN_EXPORT_BESSEL(float, f)
CURUN_EXPORT_BESSEL(double, )
