#pragma once

#include <curun/cub/tiles.h>
