// Complex numbers as float2 and double2, for C and C++.
#pragma once

#include <math.h>
#include <vector_types.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define CURUN_COMPLEX(Complex, T, f)                                                                                   \
    CURUN_HOST_DEVICE Complex make_##Complex(T real, T imaginary) { return make_##T##2(real, imaginary); }             \
    CURUN_HOST_DEVICE T cuCreal##f(Complex z) { return z.x; }                                                          \
    CURUN_HOST_DEVICE T cuCimag##f(Complex z) { return z.y; }                                                          \
    CURUN_HOST_DEVICE T cuCabs##f(Complex z) { return hypot##f(z.x, z.y); }                                            \
    CURUN_HOST_DEVICE Complex cuConj##f(Complex z) { return make_##Complex(z.x, -z.y); }                               \
    CURUN_HOST_DEVICE Complex cuCadd##f(Complex a, Complex b) { return make_##Complex(a.x + b.x, a.y + b.y); }         \
    CURUN_HOST_DEVICE Complex cuCsub##f(Complex a, Complex b) { return make_##Complex(a.x - b.x, a.y - b.y); }         \
    CURUN_HOST_DEVICE Complex cuCmul##f(Complex a, Complex b) {                                                        \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                           \
    }                                                                                                                  \
    CURUN_HOST_DEVICE Complex cuCfma##f(Complex a, Complex b, Complex c) {                                             \
        return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);                               \
    }                                                                                                                  \
    /* Scaling both first keeps the square of the divisor in range. */                                                 \
    CURUN_HOST_DEVICE Complex cuCdiv##f(Complex a, Complex b) {                                                        \
        T size = fabs##f(b.x) + fabs##f(b.y);                                                                          \
        Complex top = make_##Complex(a.x / size, a.y / size), bottom = make_##Complex(b.x / size, b.y / size);         \
        Complex product = cuCmul##f(top, cuConj##f(bottom));                                                           \
        T square = bottom.x * bottom.x + bottom.y * bottom.y;                                                          \
        return make_##Complex(product.x / square, product.y / square);                                                 \
    }

CURUN_COMPLEX(cuFloatComplex, float, f)
CURUN_COMPLEX(cuDoubleComplex, double, )
#undef CURUN_COMPLEX

CURUN_HOST_DEVICE cuComplex make_cuComplex(float real, float imaginary) { return make_float2(real, imaginary); }
CURUN_HOST_DEVICE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return make_double2(z.x, z.y); }
CURUN_HOST_DEVICE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
    return make_float2((float)z.x, (float)z.y);
}
