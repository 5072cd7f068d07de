// thrust::complex and its functions.
#pragma once

#include <complex>
#include <cuda/std/complex>
#include <iostream>
#include <sstream>
#include <thrust/version.h>

namespace thrust {
using ::cuda::std::complex;
CURUN_USING_COMPLEX_FUNCTIONS(::cuda::std::__complex_numbers);
} // namespace thrust
