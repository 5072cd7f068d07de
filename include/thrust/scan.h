#pragma once

#include <curun/thrust/core.h>
