// The lengths of vectors and their reciprocals, without overflow or underflow on the way.
#include "pairs.h"

namespace math {
enum Result { Length, Reciprocal };

// NaNs are passed over, as an infinite coordinate makes the length infinite in spite of them.
template <class T> CURUN_DEVICE T largestMagnitude(int count, const T *coordinates) {
    T largest = 0;
    for (int i = 0; i < count; i++) largest = atLeast(largest, abs(coordinates[i]));
    return largest;
}

// A double has room for the square of any float.
template <Result result> CURUN_DEVICE float norm(int count, const float *coordinates) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum = fma(double(coordinates[i]), double(coordinates[i]), sum);
    double length = isInfinite(largestMagnitude(count, coordinates)) ? infinity<double> : sqrt(sum);
    return result == Length ? length : 1 / length;
}

template <Result result> CURUN_DEVICE double norm(int count, const double *coordinates) {
    double largest = largestMagnitude(count, coordinates);
    double scale = largest > 0x1p300 ? 0x1p-700 : largest < 0x1p-300 ? 0x1p700 : 1;
    Pair<double> sum = {0};
    for (int i = 0; i < count; i++) sum = sum + exactProduct(coordinates[i] * scale, coordinates[i] * scale);
    Pair<double> length = squareRoot(sum);
    if (result == Length) return isInfinite(largest) ? largest : rounded(length) / scale;
    return isInfinite(largest) ? 0 : length.high == 0 ? infinity<double> : rounded(reciprocal(length)) * scale;
}

template <Result result, class T, class... Rest> CURUN_DEVICE T normOf(T first, Rest... rest) {
    const T coordinates[] = {first, rest...};
    return norm<result>(1 + sizeof...(rest), coordinates);
}
} // namespace math

#define CURUN_EXPORT_NORMS(T, r, f, result)                                                                            \
    __device__ T r##hypot##f(T x, T y) { return math::normOf<result>(x, y); }                                          \
    __device__ T r##norm3d##f(T x, T y, T z) { return math::normOf<result>(x, y, z); }                                 \
    __device__ T r##norm4d##f(T x, T y, T z, T w) { return math::normOf<result>(x, y, z, w); }                         \
    __device__ T r##norm##f(int count, const T *coordinates) { return math::norm<result>(count, coordinates); }

CURUN_EXPORT_NORMS(float, , f, math::Length)
CURUN_EXPORT_NORMS(float, r, f, math::Reciprocal)
CURUN_EXPORT_NORMS(double, , , math::Length)
CURUN_EXPORT_NORMS(double, r, , math::Reciprocal)
