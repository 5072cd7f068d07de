// rand() and random() with glibc's sequence: r[i] = r[i - 3] + r[i - 31], seeded by a Lehmer generator.
#include <stdint.h>
#include <stdlib.h>

namespace {
constexpr unsigned Lag = 31, ShortLag = 3, WarmUp = 10 * Lag;

uint32_t state[Lag];
unsigned oldest;
bool isSeeded;

uint32_t next() {
    unsigned recent = oldest < ShortLag ? oldest + Lag - ShortLag : oldest - ShortLag;
    uint32_t value = state[oldest] += state[recent];
    oldest = oldest + 1 == Lag ? 0 : oldest + 1;
    return value;
}
} // namespace

void srand(unsigned seed) {
    int32_t word = seed ? seed : 1;
    for (uint32_t &entry : state) {
        entry = word;
        word = (16807LL * word % INT32_MAX + INT32_MAX) % INT32_MAX;
    }
    oldest = ShortLag;
    isSeeded = true;
    for (unsigned i = 0; i < WarmUp; i++) next();
}

int rand() {
    if (!isSeeded) srand(1);
    return next() >> 1;
}

void srandom(unsigned seed) { srand(seed); }
long random() { return rand(); }
