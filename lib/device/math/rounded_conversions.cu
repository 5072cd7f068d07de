// Conversions in each of the four roundings. Those to integers saturate, as every cast on the device does.
#include "rounding.h"

namespace math {
template <Rounding rounding, class T> CURUN_DEVICE T toWhole(T x) {
    return rounding == Nearest ? rint(x) : rounding == Up ? ceil(x) : rounding == Down ? floor(x) : x;
}

template <class T> CURUN_DEVICE Inexact<T> converted(double x) {
    T nearest = x;
    return {nearest, T(int(x > nearest) - int(x < nearest))};
}

// Each half of a 64-bit integer fits in a double, and so does what the upper half leaves of the nearest number.
template <class T, class Integer> CURUN_DEVICE Inexact<T> convertedInHalves(Integer x) {
    T nearest = x;
    return {nearest, T((double(x >> 32) * 0x1p32 - nearest) + unsigned(x))};
}
} // namespace math

#define CURUN_EXPORT_CONVERSIONS(suffix, rounding, T)                                                                  \
    __device__ int __##T##2int##suffix(T x) { return math::toWhole<rounding>(x); }                                     \
    __device__ unsigned __##T##2uint##suffix(T x) { return math::toWhole<rounding>(x); }                               \
    __device__ long long __##T##2ll##suffix(T x) { return math::toWhole<rounding>(x); }                                \
    __device__ unsigned long long __##T##2ull##suffix(T x) { return math::toWhole<rounding>(x); }                      \
    __device__ T __ll2##T##suffix(long long x) { return math::directed<rounding>(math::convertedInHalves<T>(x)); }     \
    __device__ T __ull2##T##suffix(unsigned long long x) {                                                             \
        return math::directed<rounding>(math::convertedInHalves<T>(x));                                                \
    }
#define CURUN_EXPORT_TO_FLOAT(suffix, rounding, name, From)                                                            \
    __device__ float name##suffix(From x) {                                                                            \
        return rounding == math::Nearest ? float(x) : math::directed<rounding>(math::converted<float>(x));             \
    }

CURUN_FOR_ROUNDINGS(CURUN_EXPORT_CONVERSIONS, float)
CURUN_FOR_ROUNDINGS(CURUN_EXPORT_CONVERSIONS, double)
CURUN_FOR_ROUNDINGS(CURUN_EXPORT_TO_FLOAT, __int2float, int)
CURUN_FOR_ROUNDINGS(CURUN_EXPORT_TO_FLOAT, __uint2float, unsigned)
CURUN_FOR_ROUNDINGS(CURUN_EXPORT_TO_FLOAT, __double2float, double)
