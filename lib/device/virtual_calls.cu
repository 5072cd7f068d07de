// What a virtual table holds for a function that must never be called.

extern "C" __device__ void __curun_pure_virtual() __asm__("__cxa_pure_virtual");
extern "C" __device__ void __curun_pure_virtual() { __trap(); }
