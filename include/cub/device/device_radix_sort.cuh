#pragma once

#include <curun/cub/device_sorts.h>
