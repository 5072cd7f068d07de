// As under glibc, it brings in the types of <time.h> too.
#pragma once
#include_next <sys/time.h>
#include <time.h>
