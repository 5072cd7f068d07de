// Between pointers and the addresses that inline PTX uses. Here they are the same numbers.
#pragma once

#define CURUN_ADDRESS_SPACE(space)                                                                                     \
    CURUN_DEVICE size_t __cvta_generic_to_##space(const void *pointer) { return (size_t)pointer; }                     \
    CURUN_DEVICE void *__cvta_##space##_to_generic(size_t address) { return (void *)address; }

CURUN_ADDRESS_SPACE(global)
CURUN_ADDRESS_SPACE(shared)
CURUN_ADDRESS_SPACE(constant)
CURUN_ADDRESS_SPACE(local)
#undef CURUN_ADDRESS_SPACE
