// Defines the functions that <curun/device/math.h> declares. Their declarations give them their symbols.
#pragma once

#define CURUN_EXPORT_1(name, body)                                                                                     \
    __device__ float name##f(float x) { return math::body(x); }                                                        \
    __device__ double name(double x) { return math::body(x); }

#define CURUN_EXPORT_2(name, body)                                                                                     \
    __device__ float name##f(float x, float y) { return math::body(x, y); }                                            \
    __device__ double name(double x, double y) { return math::body(x, y); }

// For the rarely used, where one algorithm serves both formats.
#define CURUN_EXPORT_THROUGH_DOUBLE(name, body)                                                                        \
    __device__ float name##f(float x) { return math::body(double(x)); }                                                \
    __device__ double name(double x) { return math::body(x); }
