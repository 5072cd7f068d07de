// Programs include this for plain transforms too. curun lacks its callbacks and transforms across several GPUs.
#pragma once

#include <cufft.h>
