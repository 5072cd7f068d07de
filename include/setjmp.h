// The C library's, which refuses a target without exceptions, as the device's pass is.
#pragma once
#pragma push_macro("__wasm_exception_handling__")
#define __wasm_exception_handling__ 1
#include_next <setjmp.h>
#pragma pop_macro("__wasm_exception_handling__")
