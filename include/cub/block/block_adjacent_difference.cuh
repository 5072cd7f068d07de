#pragma once

#include <curun/cub/neighbours.h>
