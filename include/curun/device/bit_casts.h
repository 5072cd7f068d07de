// Reading a number's bits as another type.
#pragma once

#define CURUN_BIT_CAST(name, From, To)                                                                                 \
    CURUN_DEVICE To name(From value) { return __builtin_bit_cast(To, value); }

CURUN_BIT_CAST(__float_as_int, float, int)
CURUN_BIT_CAST(__float_as_uint, float, unsigned)
CURUN_BIT_CAST(__int_as_float, int, float)
CURUN_BIT_CAST(__uint_as_float, unsigned, float)
CURUN_BIT_CAST(__double_as_longlong, double, long long)
CURUN_BIT_CAST(__longlong_as_double, long long, double)
#undef CURUN_BIT_CAST

CURUN_DEVICE int __double2hiint(double value) { return __double_as_longlong(value) >> 32; }
CURUN_DEVICE int __double2loint(double value) { return __double_as_longlong(value); }
CURUN_DEVICE double __hiloint2double(int high, int low) {
    return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low);
}
