// The integer intrinsics, against their definitions in wider types.
#include "samples.h"

using Wide = unsigned long long;

// Bytes at the limits of both signs come up often.
unsigned word() {
    const unsigned char limits[] = {0, 1, 0x7f, 0x80, 0xff};
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result = result << 8 | (randomBits() % 2 ? limits[randomBits() % 5] : randomBits() % 256);
    return result;
}

__host__ __device__ Wide joined(unsigned high, unsigned low) { return Wide(high) << 32 | low; }

template <class Part> int part(unsigned word, int i) { return Part(word >> 8 * sizeof(Part) * i); }

template <class Part, class Operation> unsigned each(unsigned x, unsigned y, Operation operation) {
    Part results[4 / sizeof(Part)];
    for (unsigned i = 0; i < 4 / sizeof(Part); i++) results[i] = operation(part<Part>(x, i), part<Part>(y, i));
    return __builtin_bit_cast(unsigned, results);
}

template <class Operation> unsigned total(int count, Operation operation) {
    return count ? operation(count - 1) + total(count - 1, operation) : 0;
}

unsigned nthSetBit(unsigned mask, int place, int offset) {
    if (offset == 0) return mask >> place & 1 ? place : -1;
    for (int left = abs(offset); place >= 0 && place < 32; place += offset > 0 ? 1 : -1) {
        if (mask >> place & 1 && --left == 0) return place;
    }
    return -1;
}

__attribute__((noinline)) void check(const char *name, Kernel<Arguments<unsigned>, unsigned> kernel,
                                     unsigned (*expected)(unsigned, unsigned, unsigned)) {
    onDevice(
        kernel, 1000, [](int) { return Arguments<unsigned>{word(), word(), word()}; },
        [=](Arguments<unsigned> in, unsigned result) {
            tally.expect(result == expected(in.x, in.y, in.z), name, in.x, in.y, in.z, result);
        });
}

#define CHECK(call, expected)                                                                                          \
    check(#call, KERNEL(unsigned, unsigned, call),                                                                     \
          [](unsigned x, unsigned y, unsigned z) -> unsigned { return expected; })
#define EACH(Part, result) each<Part>(x, y, [](int a, int b) { return result; })
#define TOTAL(count, term) total(count, [=](int i) { return term; })

using Byte = unsigned char;
using SignedByte = signed char;
using Half = unsigned short;

int main() {
    CHECK(__umul64hi(joined(x, y), joined(z, x)), (unsigned __int128)joined(x, y) * joined(z, x) >> 64);
    CHECK(__mul64hi(joined(x, y), joined(z, x)) >> 32,
          (__int128)(long long)joined(x, y) * (long long)joined(z, x) >> 96);
    CHECK(__rhadd(x, y), (1LL + int(x) + int(y)) >> 1);
    CHECK(__urhadd(x, y), (1LL + x + y) >> 1);
    CHECK(__sad(x, y, z), llabs((long long)int(x) - int(y)) + z);
    CHECK(__byte_perm(x, y, z), TOTAL(4, unsigned(Byte(joined(y, x) >> 8 * (z >> 4 * i & 7))) << 8 * i));
    CHECK(__funnelshift_l(x, y, z), joined(y, x) << z % 32 >> 32);
    CHECK(__funnelshift_rc(x, y, z % 40), joined(y, x) >> min(z % 40, 32));
    CHECK(__fns(x, y % 32, z % 13 - 6), nthSetBit(x, y % 32, z % 13 - 6));
    CHECK(__dp4a(int(x), int(y), int(z)), z + TOTAL(4, part<SignedByte>(x, i) * part<SignedByte>(y, i)));
    CHECK(__dp2a_hi(x, y, z), z + TOTAL(2, part<Half>(x, i) * part<Byte>(y, i + 2)));
    CHECK(__dp2a_lo(make_short2(x, x >> 16), make_char4(y, y >> 8, 1, 1), z),
          z + TOTAL(2, part<short>(x, i) * part<SignedByte>(y, i)));

    CHECK(__vsub4(x, y), EACH(Byte, a - b));
    CHECK(__vaddss4(x, y), EACH(SignedByte, max(min(a + b, 127), -128)));
    CHECK(__vsubss2(x, y), EACH(short, max(min(a - b, 32767), -32768)));
    CHECK(__vaddus2(x, y), EACH(Half, min(a + b, 65535)));
    CHECK(__vsubus4(x, y), EACH(Byte, max(a - b, 0)));
    CHECK(__vabs2(x), EACH(short, abs(a)));
    CHECK(__vabsss4(x), EACH(SignedByte, min(abs(a), 127)));
    CHECK(__vavgs4(x, y), EACH(SignedByte, lround((a + b) / 2.0)));
    CHECK(__vhaddu2(x, y), EACH(Half, (a + b) / 2));
    CHECK(__vcmpgts4(x, y), EACH(SignedByte, a > b ? 0xff : 0));
    CHECK(__vsetleu2(x, y), EACH(Half, a <= b));
    CHECK(__vsads4(x, y), TOTAL(4, abs(part<SignedByte>(x, i) - part<SignedByte>(y, i))));
    CHECK(__viaddmax_s32_relu(x, y, z), max(max(int(x + y), int(z)), 0));
    CHECK(__vimin_s16x2_relu(x, y), EACH(short, max(min(a, b), 0)));
}
