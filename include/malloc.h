// As under glibc, it has memalign too.
#pragma once
#include_next <malloc.h>
#include <stdlib.h>
