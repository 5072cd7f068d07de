// The prelude and the parts of the C++ library that most programs use, to be precompiled together.
#include <curun/prelude.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <string>
#include <vector>
