#pragma once

#include <curun/cub/iterators.h>
