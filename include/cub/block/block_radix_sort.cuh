#pragma once

#include <curun/cub/tile_sorts.h>
