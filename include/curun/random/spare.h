// Normal numbers come in pairs, so every generator's state keeps the second for the next call.
#pragma once

// Programs that save or print states know these names.
#define CURUN_SPARE_NORMALS                                                                                            \
    int boxmuller_flag, boxmuller_flag_double;                                                                         \
    float boxmuller_extra;                                                                                             \
    double boxmuller_extra_double
