// Counting and moving bits.
#pragma once

CURUN_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
CURUN_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
CURUN_DEVICE int __clz(int x) { return __builtin_clzg((unsigned)x, 32); }
CURUN_DEVICE int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
CURUN_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
CURUN_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
CURUN_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
CURUN_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
