// Stopping and pausing a thread.
#pragma once

CURUN_DEVICE __attribute__((noreturn)) void __trap() { __builtin_trap(); }
CURUN_DEVICE void __brkpt() { __builtin_trap(); }

// CUDA allows any pause from zero to twice the time asked for.
CURUN_DEVICE void __nanosleep(unsigned) {}
