#pragma once

#include <curun/cub/base.h>
