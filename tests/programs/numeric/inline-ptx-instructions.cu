// Each instruction runs on 64 threads' awkward operands, and its results are hashed.
#include <cstdio>

typedef unsigned long long u64;
const int Threads = 64, MostTests = 128;

struct Results {
    u64 hash[MostTests];
    int count;
};

__device__ unsigned scramble(unsigned x) { return x = (x ^ x >> 15) * 0x2c1b3c6d, x ^ x >> 12; }

__device__ __noinline__ void record(Results *results, int index, u64 value) {
    atomicAdd(&results->hash[index], (value ^ value >> 29) * (2 * threadIdx.x + 1));
    results->count = index + 1;
}

// %0 is the result; %1 to %3 are words, %4 is small, %5 and %6 are long, %7 to %9 are floats and %10 is a pointer.
#define TEST(T, constraint, text) \
    { \
        T result = 0; \
        asm volatile("{ .reg .pred p, q; .reg .b32 r<8>; .reg .b16 h<2>; .reg .f32 f<4>; .reg .f64 d; .reg .b64 w;\n" text "\n}" \
                     : "+" constraint(result) : "r"(a), "r"(b), "r"(c), "r"(small), "l"(x), "l"(y), "f"(u), "f"(v), "f"(w), "l"(mine) : "memory"); \
        record(results, index++, result); \
    }
#define WORD(text) TEST(unsigned, "r", text)
#define LONG(text) TEST(u64, "l", text)
#define OPERANDS \
    unsigned t = threadIdx.x, a = t % 9 ? scramble(t) : 0, b = t % 7 ? scramble(t + 99) : a, c = scramble(t + 999), small = t * 5 % 41; \
    u64 x = u64(a) * b * c, y = u64(c) << 32 | a; \
    float u = int(a) / 65536.0f, v = int(b) / 1e9f, w = t - 31.5f; \
    unsigned *mine = memory + 4 * t; \
    int index = 0

__global__ void integers(Results *results, unsigned *memory) {
    OPERANDS;
    WORD("add.sat.s32 r0, %1, %2; sub.s32 %0, r0, -017;")
    WORD("mul.hi.s32 r0, %1, %2; mad.hi.u32 %0, %2, %3, r0;")
    WORD("mul24.lo.s32 r0, %1, %2; mad24.hi.u32 %0, %2, %3, r0;")
    LONG("mul.hi.s64 w, %5, %6; mad.wide.s32 %0, %1, %2, w;")
    WORD("div.s32 r0, %1, 77; rem.u32 r1, %2, 1000; min.s32 r0, r0, r1; abs.s32 r0, r0; sad.u32 %0, %1, %2, r0;")
    LONG("add.cc.u32 r0, %1, %2; madc.lo.cc.u32 r1, %2, %3, %1; addc.u32 r1, r1, 0; mov.b64 %0, {r0, r1};")
    LONG("sub.cc.u64 w, %5, %6; subc.cc.u64 w, w, %5; subc.u64 %0, w, 0;")
    WORD("mov.b32 {h0, h1}, %1; mul.wide.s16 r0, h0, h1; shr.s16 h0, h0, 3; not.b16 h1, h1; mov.b32 r1, {h1, h0}; xor.b32 %0, r0, r1;")
    WORD("dp4a.s32.u32 r0, %1, %2, %3; dp2a.hi.u32.s32 %0, %1, %2, r0;")
    WORD("lop3.b32 %0, %1, %2, %3, 0xE8; lop3.b32 %0, %0, %2, %3, 0x1b;")
    WORD("prmt.b32 %0, %1, %2, %3;")
    WORD("bfe.u32 r0, %1, %4, 9; bfe.s32 r1, %2, 7, %4; bfe.s32 r2, %3, %4, 5; add.u32 r0, r0, r2; bfi.b32 %0, r0, r1, %4, 11;")
    LONG("bfe.s64 w, %5, %4, 40; shl.b64 w, w, %4; brev.b64 %0, w;")
    WORD("shf.l.wrap.b32 r0, %1, %2, %4; shf.r.clamp.b32 r0, r0, %3, %4; shr.s32 r1, %1, %4; xor.b32 %0, r0, r1;")
    WORD("popc.b64 r0, %5; clz.b32 r1, %1; bfind.s32 r2, %2; bfind.shiftamt.u64 r3, %5; mad.lo.u32 r0, r0, 64, r1; mad.lo.u32 r0, r0, 64, r2; mad.lo.u32 %0, r0, 64, r3;")
    WORD("setp.lt.s32 p, %1, %2; setp.hs.xor.u32 p|q, %2, %3, !p; @p mov.u32 %0, 5; @!q add.u32 %0, %0, %4;")
    WORD("set.ge.u32.s32 r0, %1, %2; slct.b32.s32 %0, r0, %3, %2;")
    WORD("mov.u32 r0, %4; again%=: setp.eq.u32 p, r0, 0; @p bra done%=; add.u32 %0, %0, r0; sub.u32 r0, r0, 1; bra again%=; done%=:")
    WORD("shr.s32 r0, %1, 22; cvt.sat.s8.s32 r1, r0; cvt.sat.u8.s32 r2, r0; cvt.s32.s16 r3, %2; mad.lo.s32 r1, r1, r2, r3; add.u32 %0, r1, r2;")
    unsigned low, high;
    asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(low) : "r"(a), "r"(b));
    asm volatile("addc.u32 %0, %1, %2;" : "=r"(high) : "r"(c), "n"(-3));
    record(results, index++, u64(high) << 32 | low);
}

__global__ void floats(Results *results, unsigned *memory) {
    OPERANDS;
    WORD("add.rz.f32 f0, %7, %8; mul.rp.f32 f0, f0, 0f3F8CCCCD; fma.rm.f32 f0, f0, %8, %9; div.rn.f32 %0, f0, 1.5e1;")
    WORD("abs.f32 f0, %7; sqrt.rn.f32 f0, f0; neg.f32 f0, f0; max.f32 f0, f0, %9; copysign.f32 f0, %8, f0; mul.sat.f32 %0, f0, .125;")
    WORD("mul.f32 f0, %8, 0f00800000; add.ftz.f32 %0, f0, 0f00000000;")
    LONG("cvt.f64.f32 d, %7; fma.rn.f64 d, d, d, 0d3FF0000000000001; rcp.rn.f64 %0, d;")
    WORD("ex2.approx.ftz.f32 f0, %8; lg2.approx.f32 f1, f0; sin.approx.f32 f2, f1; rsqrt.approx.f32 f0, f0; tanh.approx.f32 f3, f2; add.f32 f0, f0, f3; mul.f32 f0, f0, 8.0; cvt.rni.s32.f32 %0, f0;")
    WORD("cvt.rni.s32.f32 r0, %9; cvt.rmi.u32.f32 r1, %7; cvt.rzi.s8.f32 r2, %7; cvt.rpi.f32.f32 f0, %8; mov.b32 r3, f0; mad.lo.s32 r0, r0, r2, r1; add.u32 %0, r0, r3;")
    WORD("cvt.rz.f32.s32 r0, %1; cvt.rn.f64.u64 d, %5; cvt.rp.f32.f64 r1, d; cvt.rna.tf32.f32 r2, %7; xor.b32 r0, r0, r1; add.u32 %0, r0, r2;")
    WORD("cvt.rn.f16x2.f32 r0, %8, %9; fma.rn.f16x2 r1, r0, r0, r0; mul.f16x2 %0, r1, r0;")
    WORD("cvt.rz.bf16.f32 h0, %7; cvt.rn.f16.s32 h1, %4; cvt.f32.f16 f0, h1; cvt.f32.bf16 f1, h0; add.f32 %0, f0, f1;")
    WORD("sqrt.rn.f32 f0, %8; setp.ltu.f32 p, f0, 1.0; setp.ne.f32 q, f0, %8; selp.u32 r0, 1, 0, p; selp.u32 r1, 2, 0, q; or.b32 %0, r0, r1;")
}

__global__ void memoryAndWarps(Results *results, unsigned *memory) {
    OPERANDS;
    WORD("st.global.cs.v4.u32 [%10], {%1, %2, %3, %4}; ld.global.L1::no_allocate.v2.u32 {r0, r1}, [%10+8]; ld.volatile.s8 r2, [%10 + 5]; mad.lo.u32 %0, r0, r1, r2;")
    WORD("cvta.to.global.u64 w, %10; add.u64 w, w, 8; atom.global.max.s32 r0, [w+-4], %3; red.release.gpu.add.u32 [w], r0; atom.cas.b32 r1, [%10], %1, 7; membar.gl; ld.acquire.gpu.u32 r2, [w]; add.u32 %0, r1, r2;")
    WORD("shfl.sync.up.b32 r0|p, %1, 3, 0x1000, -1; @p add.u32 r0, r0, 1; shfl.sync.down.b32 r0, r0, 2, 0x181f, -1; shfl.sync.bfly.b32 r0, r0, 5, 31, -1; shfl.sync.idx.b32 %0, r0, %4, 0x101f, 0xffffffff;")
    WORD("setp.lt.s32 p, %1, 0; vote.sync.ballot.b32 r0, !p, -1; vote.sync.any.pred q, p, -1; redux.sync.min.s32 r1, %2, -1; match.any.sync.b32 r2, %4, -1; @q mad.lo.u32 %0, r0, r2, r1;")
    WORD("setp.lt.s32 p, %1, 0; bar.sync 0; bar.red.popc.u32 %0, 0, p; bar.warp.sync -1;")

    __shared__ __align__(16) unsigned tile[4 * Threads];
    unsigned slot = __cvta_generic_to_shared(tile + 4 * t);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(slot), "l"(mine), "r"(t % 3 * 8) : "memory");
    asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], %2;" ::"r"(t % 3 ? slot : slot + 4), "l"(mine), "n"(4) : "memory");
    asm volatile("cp.async.commit_group;\ncp.async.wait_group 0;" ::: "memory");
    __syncthreads();
    record(results, index++, tile[4 * t] + 3 * tile[4 * t + 1] + 5 * tile[4 * t + 3]);
    __syncthreads();
    for (int i = 0; i < 4; i++) tile[4 * t + i] = scramble(4 * t + i);
    __syncthreads();
    c = slot;
    WORD("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {r0, r1, r2, r3}, [%3]; ldmatrix.sync.aligned.x2.trans.m8n8.shared.b16 {r4, r5}, [%3]; mad.lo.u32 r0, r0, r1, r2; mad.lo.u32 r0, r0, r3, r4; sub.u32 %0, r0, r5;")
    WORD("mma.sync.aligned.m16n8k16.row.col.s32.s8.u8.s32 {r0, r1, r2, r3}, {%1, %2}, {%1}, {%4, %1, %2, 0}; mad.lo.u32 r0, r0, r1, r2; sub.u32 %0, r0, r3;")
    u = t % 5, v = t % 3 - 1.0f, w = t % 7;
    WORD("cvt.rn.f16x2.f32 r0, %7, %8; cvt.rn.f16x2.f32 r1, %9, %7; cvt.rn.f16x2.f32 r2, %8, %9;"
         "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {f0, f1, f2, f3}, {r0, r1, r2, r1}, {r2, r0}, {%7, %8, %9, %7};"
         "fma.rn.f32 f0, f0, f1, f2; sub.f32 %0, f0, f3;")
    WORD("cvt.rn.f16x2.f32 r0, %7, %8; cvt.rn.f16x2.f32 r1, %9, %7; mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {r2, r3}, {r0, r1}, {r1}, {r1, r0}; mad.lo.u32 %0, r2, 3, r3;")
    if (t % 2) asm volatile("exit;");
    record(results, index++, 1);
}

int main() {
    Results *results;
    unsigned *memory;
    cudaMallocManaged(&results, sizeof(Results));
    cudaMalloc(&memory, 4 * Threads * sizeof(unsigned));
    void (*kernels[])(Results *, unsigned *) = {integers, floats, memoryAndWarps};
    for (int k = 0; k < 3; k++) {
        *results = {};
        kernels[k]<<<1, Threads>>>(results, memory);
        if (cudaDeviceSynchronize()) return 1;
        for (int i = 0; i < results->count; i++) printf("%d.%d %llx\n", k, i, results->hash[i]);
    }
}
