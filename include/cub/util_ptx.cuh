#pragma once

#include <curun/cub/warp.h>
