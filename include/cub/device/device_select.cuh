#pragma once

#include <curun/cub/device_selections.h>
