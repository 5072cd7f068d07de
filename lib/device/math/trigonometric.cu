// sin, cos and tan, of radians and of half turns.
#include "angle_reduction.h"
#include "export.h"

namespace math {
CURUN_DEVICE float tan(float x) {
    Angle<float> angle = reduceAngle(x);
    return keepingZero(x, plainSineOf(angle) / plainSineOf(angle, 1));
}

CURUN_DEVICE double tan(double x) {
    Angle<double> angle = reduceAngle(x);
    Pair<double> sine = normalized(sinNearZero(angle.rest)), cosine = normalized(cosNearZero(angle.rest));
    bool isOdd = angle.quarters & 1;
    return keepingZero(x, rounded(select(isOdd, -cosine, sine) / select(isOdd, sine, cosine)));
}
} // namespace math

__device__ float sinf(float x) { return math::keepingZero(x, math::plainSineOf(math::reduceAngle(x))); }
__device__ float cosf(float x) { return math::plainSineOf(math::reduceAngle(x), 1); }
__device__ double sin(double x) { return math::keepingZero(x, math::sineOf(math::reduceAngle(x))); }
__device__ double cos(double x) { return math::cosineOf(math::reduceAngle(x)); }
CURUN_EXPORT_1(tan, tan)
CURUN_EXPORT_1(sinpi, sinPi)
CURUN_EXPORT_1(cospi, cosPi)

__device__ void sincosf(float x, float *sine, float *cosine) {
    math::Angle<float> angle = math::reduceAngle(x);
    *sine = math::keepingZero(x, math::plainSineOf(angle));
    *cosine = math::plainSineOf(angle, 1);
}

__device__ void sincos(double x, double *sine, double *cosine) {
    math::Angle<double> angle = math::reduceAngle(x);
    *sine = math::keepingZero(x, math::sineOf(angle));
    *cosine = math::cosineOf(angle);
}

__device__ void sincospif(float x, float *sine, float *cosine) {
    *sine = math::sinPi(x);
    *cosine = math::cosPi(x);
}

__device__ void sincospi(double x, double *sine, double *cosine) {
    *sine = math::sinPi(x);
    *cosine = math::cosPi(x);
}
