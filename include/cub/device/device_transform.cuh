#pragma once

#include <curun/cub/device_loops.h>
