// All the host's helpers of the CUDA samples, with the standard headers that programs count on getting from it.
#pragma once

#include <algorithm>
#include <assert.h>
#include <iostream>
#include <math.h>
#include <stdexcept>
#include <vector>

#include <helper_image.h>
#include <helper_string.h>
#include <helper_timer.h>
