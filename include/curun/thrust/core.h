// What each of Thrust's headers provides. They include one another so freely that programs seldom name all they use,
// and parsing the lot takes little time beside the standard headers that programs count on Thrust to bring.
#pragma once

#include <cassert>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iostream>
#include <iterator>
#include <limits>
#include <memory>

#include <cuda/std/limits>
#include <curun/thrust/output_iterators.h>
#include <curun/thrust/placeholders.h>
#include <curun/thrust/selections.h>
#include <curun/thrust/sets.h>
#include <curun/thrust/vectors.h>
#include <thrust/version.h>
