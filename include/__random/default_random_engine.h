// The headers in this folder take the place of libc++'s, so that a seed gives the numbers that it gives with libstdc++.
#pragma once
#include <__random/linear_congruential_engine.h>

_LIBCPP_BEGIN_NAMESPACE_STD
typedef minstd_rand0 default_random_engine;
_LIBCPP_END_NAMESPACE_STD
