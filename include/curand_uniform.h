// Part of <curand_kernel.h>, which some programs include by itself.
#pragma once

#include <curand_kernel.h>
