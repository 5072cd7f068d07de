// What every .cu file sees before its first line.
#pragma once

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CURUN__ 1

#include <curun/qualifiers.h>
#include <stddef.h>

// Device overloads come first, so that the C++ library's `using ::name` brings them into std.
#include <curun/device/libc.h>
#include <curun/device/math.h>

#include <curun/host/implicit_headers.h>
#include <curun/host/windows_library.h>

#include <cuda_runtime.h>

#include <curun/device/address_spaces.h>
#include <curun/device/atomics.h>
#include <curun/device/barriers.h>
#include <curun/device/builtin_variables.h>
#include <curun/device/bit_casts.h>
#include <curun/device/cached_access.h>
#include <curun/device/control.h>
#include <curun/device/integer_intrinsics.h>
#include <curun/device/textures.h>
#include <curun/device/long_checks.h>
#include <curun/device/warp.h>
