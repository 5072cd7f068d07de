// Scans over a cooperative group.
#pragma once

#include <cooperative_groups.h>

#ifdef __CUDA__
#include <curun/groups/collectives.h>
#endif
